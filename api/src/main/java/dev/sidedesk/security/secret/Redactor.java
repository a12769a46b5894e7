package dev.sidedesk.security.secret;

import com.hankcs.algorithm.AhoCorasickDoubleArrayTrie;
import dev.sidedesk.base.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes secrets out of text: whole or in long parts, wrapped across lines, and URL-, JSON-, HTML-
 * or shell-escaped. Its time is linear in the text, however many secrets there are. A secret that
 * was added stays masked.
 */
public final class Redactor implements UnaryOperator<String> {
  /**
   * A substring this long is masked by itself, since the rest may have been cut or scrolled away.
   */
  private static final int PART = 12;

  /** Shorter values are masked only as whole words, or they would match inside ordinary labels. */
  private static final int SHORT = 6;

  /** The shortest start of a secret that is masked before an ellipsis. */
  private static final int CUT_START = 4;

  /** How many nested layers of escaping are decoded, as for JSON inside a URL inside HTML. */
  private static final int ESCAPE_LAYERS = 3;

  /** Outline syntax that is never masked: a ref with its role, a line's role, or a placeholder. */
  private static final Pattern STRUCTURE =
      Pattern.compile(
          "(?m)(?<![\\w\"])e\\d+ [a-z]+(?= [\"\\[=]|\\.?$)|^[ +-]*(text|heading|row|img|status|alert)(?= \")|\\{\\{secret:[\\w.-]+}}|\\(password\\)");

  private record Mask(String text, boolean wholeWordOnly) {}

  private final Set<String> known = new HashSet<>();
  private final Map<String, Mask> parts = new TreeMap<>();
  private @Nullable AhoCorasickDoubleArrayTrie<Mask> automaton;

  /** From now on, shows {@code mask} in place of {@code value}. */
  public synchronized void hide(String value, String mask) {
    if (!known.add(value)) return;
    // A form sends a space as a plus. And decoding a text also decodes what only looks like an
    // escape in the secret.
    List<String> forms = new ArrayList<>(List.of(value, value.replace(' ', '+')));
    for (Optional<DecodedText> layer = new DecodedText(value).decoded();
        layer.isPresent() && forms.size() < 2 + ESCAPE_LAYERS;
        layer = layer.get().decoded()) forms.add(layer.get().text());
    forms.stream()
        .map(form -> fold(Text.squeeze(form)))
        .filter(form -> !form.isEmpty())
        .distinct()
        .forEach(form -> addParts(form, new Mask(mask, form.length() < SHORT)));
    automaton = null;
  }

  /** Adds each long substring of a value, and each short prefix followed by an ellipsis. */
  private void addParts(String value, Mask mask) {
    int length = Math.min(PART, value.length());
    for (int at = 0; at + length <= value.length(); at++)
      parts.putIfAbsent(value.substring(at, at + length), mask);
    for (int end = CUT_START; end < length; end++)
      parts.putIfAbsent(value.substring(0, end) + "…", mask);
  }

  private static String fold(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) chars[i] = Character.toLowerCase(chars[i]);
    return new String(chars);
  }

  private synchronized @Nullable AhoCorasickDoubleArrayTrie<Mask> automaton() {
    if (automaton == null && !parts.isEmpty()) {
      automaton = new AhoCorasickDoubleArrayTrie<>();
      automaton.build(parts);
    }
    return automaton;
  }

  @Override
  public String apply(String text) {
    AhoCorasickDoubleArrayTrie<Mask> search = text.isEmpty() ? null : automaton();
    if (search == null) return text;
    Masking masking = new Masking(text);
    DecodedText original = new DecodedText(text);
    masking.searchLayers(original, ESCAPE_LAYERS, search);
    original
        .decodedByKind()
        .forEach(layer -> masking.searchLayers(layer, ESCAPE_LAYERS - 1, search));
    return masking.result();
  }

  /** The spans of one text that are to be masked. */
  private static final class Masking {
    private final String original;
    private final BitSet structure = new BitSet();
    private @Nullable String[] maskAt = new String[0];

    Masking(String original) {
      this.original = original;
    }

    void searchLayers(DecodedText layer, int below, AhoCorasickDoubleArrayTrie<Mask> automaton) {
      search(layer, automaton);
      if (below > 0) layer.decoded().ifPresent(next -> searchLayers(next, below - 1, automaton));
    }

    private void search(DecodedText layer, AhoCorasickDoubleArrayTrie<Mask> automaton) {
      String text = layer.text();
      int[] places =
          IntStream.range(0, text.length()).filter(i -> !Text.isSpace(text.charAt(i))).toArray();
      AhoCorasickDoubleArrayTrie.IHit<Mask> onHit =
          (begin, end, mask) -> {
            int from = places[begin];
            int to = places[end - 1] + 1;
            boolean inWord =
                (from > 0 && Character.isLetterOrDigit(text.charAt(from - 1)))
                    || (to < text.length() && Character.isLetterOrDigit(text.charAt(to)));
            if (!mask.wholeWordOnly() || !inWord)
              cover(layer.origin(from), layer.origin(to), mask.text());
          };
      automaton.parseText(fold(Text.squeeze(text)), onHit);
    }

    private void cover(int from, int to, String mask) {
      if (maskAt.length == 0) {
        maskAt = new String[original.length()];
        STRUCTURE
            .matcher(original)
            .results()
            .forEach(match -> structure.set(match.start(), match.end()));
      }
      if (structure.nextClearBit(from) < to) Arrays.fill(maskAt, from, to, mask);
    }

    String result() {
      if (maskAt.length == 0) return original;
      StringBuilder masked = new StringBuilder();
      for (int i = 0; i < maskAt.length; i++) {
        if (!(maskAt[i] instanceof String mask)) masked.append(original.charAt(i));
        else if (i == 0 || !mask.equals(maskAt[i - 1])) masked.append(mask);
      }
      return masked.toString();
    }
  }
}
