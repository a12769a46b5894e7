package dev.sidedesk.base;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Suggests the word that a mistyped one was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** A sentence, with a leading space, that names the nearest known word or lists them all. */
  public static String hint(String word, Collection<String> known) {
    return nearest(word, known)
        .map(near -> " Did you mean \"" + near + "\"?")
        .orElseGet(() ->
            known.isEmpty() ? " It takes none." : " Known: " + String.join(", ", known) + ".");
  }

  public static Optional<String> nearest(String word, Collection<String> known) {
    String plain = plain(Text.cut(word, 80));
    return known.stream()
        .min(Comparator.comparingInt(each -> distance(plain, plain(each))))
        .filter(best -> distance(plain, plain(best)) <= Math.max(1, plain.length() / 3));
  }

  private static String plain(String word) {
    return word.toLowerCase(Locale.ROOT).replaceAll("[_\\s-]", "");
  }

  /** The edit distance of two words, a transposition counting as one edit. */
  private static int distance(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1))
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
    return cost[a.length()][b.length()];
  }
}
