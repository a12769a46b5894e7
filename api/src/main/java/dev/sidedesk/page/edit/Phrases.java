package dev.sidedesk.page.edit;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.parser.Parser;

/**
 * What an edit added and removed, as runs of words that outlast a compiler, a template engine and a
 * minifier. They are looked for in what a page received.
 */
final class Phrases {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");
  private static final Pattern ENCODED =
      Pattern.compile(
          "base64,[\\w+/=]*+|\\\\[nrt]|\\\\u(\\p{XDigit}{4})|rgb\\((\\d{1,3})[, ]+(\\d{1,3})[, ]+(\\d{1,3})\\)|#(\\p{XDigit})(\\p{XDigit})(\\p{XDigit})\\b");
  private static final int WINDOW = 3;
  private static final int MOST_CHANGES = 40;
  private static final int MOST_WINDOWS = 60;

  /** Comparing takes time with the square of the words between the first change and the last. */
  private static final int MOST_WORDS = 1500;

  /**
   * One place in the file: the phrases that only the new version has there, and those that only the
   * old one had. Where it {@code deletes}, the new version has no word that could be looked for.
   */
  private record Change(List<String> added, List<String> removed, boolean deletes) {}

  /** How much of an edit some texts show. */
  enum Shown {
    NONE,
    PART,
    ALL
  }

  private final List<Change> changes = new ArrayList<>();
  private final List<String> words;
  private final Set<String> vocabulary;

  Phrases(String earlier, String text) {
    List<String> old = split(earlier);
    words = split(text);
    vocabulary = Stream.concat(old.stream(), words.stream()).collect(Collectors.toSet());
    String before = join(old);
    String after = join(words);
    int head = 0;
    while (head < Math.min(old.size(), words.size()) && old.get(head).equals(words.get(head)))
      head++;
    int tail = 0;
    while (head + tail < Math.min(old.size(), words.size())
        && old.get(old.size() - 1 - tail).equals(words.get(words.size() - 1 - tail))) tail++;
    List<String> from = old.subList(head, old.size() - tail);
    List<String> to = words.subList(head, words.size() - tail);
    List<AbstractDelta<String>> deltas =
        Math.max(from.size(), to.size()) > MOST_WORDS || from.isEmpty() || to.isEmpty()
            ? List.of(new ChangeDelta<>(new Chunk<>(0, from), new Chunk<>(0, to)))
            : DiffUtils.diff(from, to).getDeltas();
    for (AbstractDelta<String> delta : deltas.subList(0, Math.min(MOST_CHANGES, deltas.size()))) {
      List<String> added = around(words, head, delta.getTarget(), before);
      Change change =
          new Change(
              added,
              around(old, head, delta.getSource(), after),
              added.isEmpty() || delta.getTarget().size() == 0);
      if (!change.added().isEmpty() || !change.removed().isEmpty()) changes.add(change);
    }
  }

  /**
   * The runs of one to three words that touch a changed place, and that the other version has
   * nowhere.
   */
  private static List<String> around(
      List<String> all, int offset, Chunk<String> place, String other) {
    int start = offset + place.getPosition();
    int end = start + place.size();
    List<String> phrases = new ArrayList<>();
    for (int first = Math.max(0, start - WINDOW + 1);
        first < end && first < start + MOST_WINDOWS;
        first++)
      for (int last = Math.max(first, start); last < Math.min(all.size(), first + WINDOW); last++) {
        String phrase = join(all.subList(first, last + 1));
        // One word alone says something only where it is all that changed, and is not a small
        // number.
        if ((first < last
                || (place.size() <= WINDOW && phrase.strip().matches("(?=.*\\D).{2,}|.{3,}")))
            && !other.contains(phrase)) phrases.add(phrase);
      }
    return phrases;
  }

  private static List<String> split(String text) {
    String decoded =
        ENCODED
            .matcher(text)
            .replaceAll(found ->
                found.group(1) != null
                    ? Matcher.quoteReplacement("" + (char) Integer.parseInt(found.group(1), 16))
                    : found.group(2) != null
                        ? " %02x%02x%02x "
                            .formatted(
                                Integer.valueOf(found.group(2)),
                                Integer.valueOf(found.group(3)),
                                Integer.valueOf(found.group(4)))
                        : found.group(5) != null ? " $5$5$6$6$7$7 " : " ");
    return WORD.matcher(Parser.unescapeEntities(decoded, false))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static String join(List<String> words) {
    return " " + String.join(" ", words) + " ";
  }

  /** A text in the form in which phrases are looked for. */
  static String wordsOf(String text) {
    return join(split(text));
  }

  boolean isEmpty() {
    return changes.isEmpty();
  }

  /** Whether most of a text's words are the file's, as in any recent version of it. */
  boolean resemble(String text) {
    Set<String> its = Set.copyOf(split(text));
    return 2 * its.stream().filter(vocabulary::contains).count() >= its.size();
  }

  /** Whether a text has a phrase that the edit added. */
  boolean addedIn(String text) {
    return changes.stream().flatMap(change -> change.added().stream()).anyMatch(text::contains);
  }

  /** Whether two edits added a phrase in common. */
  boolean sharesWith(Phrases other) {
    return changes.stream().flatMap(change -> change.added().stream()).anyMatch(other::addedIn);
  }

  /** A phrase that the edit removed, if a text has it and nothing that took its place. */
  Optional<String> leftIn(String text) {
    return changes.stream()
        .filter(change -> change.added().stream().noneMatch(text::contains))
        .flatMap(change -> change.removed().stream())
        .filter(text::contains)
        .max(Comparator.comparingInt(String::length))
        .map(String::strip);
  }

  /**
   * Compares what a page has received since the edit with what it had before.
   *
   * @param others the phrases of the other edited files, which could have brought the same words
   */
  Shown shownIn(String after, String before, List<Phrases> others) {
    long shown =
        changes.stream()
            .filter(change -> {
              List<String> went = change.removed().stream().filter(before::contains).toList();
              boolean gone = went.stream().noneMatch(after::contains);
              boolean fewer =
                  went.stream().allMatch(phrase -> count(after, phrase) < count(before, phrase));
              boolean came =
                  change.added().stream()
                      .anyMatch(phrase ->
                          after.contains(phrase)
                              && !before.contains(phrase)
                              && (!went.isEmpty() || isLong(phrase))
                              && ((gone && !went.isEmpty())
                                  || others.stream().noneMatch(other -> other.addedIn(phrase))));
              return (came
                      && (gone
                          || fewer
                          || went.stream().anyMatch(phrase -> !after.contains(phrase))))
                  || (change.deletes()
                      && went.stream()
                          .max(Comparator.comparingInt(String::length))
                          .filter(longest -> isLong(longest) && !after.contains(longest))
                          .isPresent());
            })
            .count();
    return shown == 0 ? Shown.NONE : shown == changes.size() ? Shown.ALL : Shown.PART;
  }

  /**
   * Whether code of which no earlier version is known has a replacement that the edit made, and not
   * what it replaced.
   */
  boolean replacedIn(String code) {
    return changes.stream()
        .anyMatch(change ->
            !change.removed().isEmpty()
                && change.removed().stream()
                    .noneMatch(phrase -> isLong(phrase) && code.contains(phrase))
                && change.added().stream()
                    .anyMatch(phrase ->
                        phrase.strip().split(" ", -1).length > 1
                            && isLong(phrase)
                            && code.contains(phrase)));
  }

  private static boolean isLong(String phrase) {
    return phrase.length() >= 7;
  }

  private static int count(String text, String phrase) {
    int count = 0;
    for (int at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) count++;
    return count;
  }

  /** Whether a text has all the file's words in their order, as a lightly wrapped copy does. */
  boolean allIn(String text) {
    int at = 0;
    for (String word : words)
      if (!word.matches("export|default|import|from")
          && (at = text.indexOf(" " + word + " ", at) + 1) == 0) return false;
    return !words.isEmpty();
  }
}
