package dev.sidedesk.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/**
 * String helpers: cleaning, cutting on whole characters, quoting, and matching that ignores white
 * space.
 */
public final class Text {
  private Text() {}

  /**
   * Replaces half surrogate pairs, and drops control characters other than line feed and tab, and
   * those that reorder text.
   */
  public static String clean(String text) {
    StringBuilder clean = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c >= 0xD800 && c <= 0xDFFF) clean.append('\uFFFD');
      else if (c == 0x2028 || c == 0x2029) clean.append(' ');
      else if (c == '\n'
          || c == '\t'
          || !(Character.isISOControl(c)
              || (c >= 0x202A && c <= 0x202E)
              || (c >= 0x2066 && c <= 0x2069))) clean.appendCodePoint(c);
    }
    return clean.toString();
  }

  /** At most {@code most} characters, the last an ellipsis if any were cut. */
  public static String cut(String text, int most) {
    return text.length() <= most ? text : text.substring(0, boundary(text, most - 1)) + "…";
  }

  /**
   * At most {@code most} characters: the start and the end, with a line between them that says how
   * much was cut.
   */
  public static String cutMiddle(String text, int most, String advice) {
    if (text.length() <= most) return text;
    int room = Math.max(0, most - advice.length() - 60);
    int head = boundary(text, room / 3);
    int tail = boundary(text, text.length() - (room - room / 3));
    int headLine = text.lastIndexOf('\n', head);
    int tailLine = text.indexOf('\n', tail);
    if (headLine > 0 && head - headLine < 200) head = headLine;
    if (tailLine > 0 && tailLine - tail < 200) tail = tailLine + 1;
    return text.substring(0, head)
        + "\n[… "
        + (tail - head)
        + " characters cut from the middle. "
        + advice
        + "]\n"
        + text.substring(tail);
  }

  /** The nearest index at or before {@code index} that is not inside a surrogate pair. */
  public static int boundary(String text, int index) {
    return index > 0 && index < text.length() && Character.isLowSurrogate(text.charAt(index))
        ? index - 1
        : Math.max(0, index);
  }

  /** The text on one line, runs of white space as one space, cut to {@code most}. */
  public static String line(String text, int most) {
    return cut(clean(cut(text, most * 8).replaceAll("[\\s\\u0085]+", " ")).strip(), most);
  }

  /** The text in quotes on one line, escaped as in JSON. */
  public static String quote(String text, int most) {
    return Json.write(JsonNodeFactory.instance.textNode(clean(cut(text, most))));
  }

  /** The text with no white space at all, for matching. */
  public static String squeeze(CharSequence text) {
    StringBuilder squeezed = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!isSpace(c)) squeezed.append(c);
    }
    return squeezed.toString();
  }

  /** Whether {@code text} holds {@code part}, ignoring differences in white space. */
  public static boolean contains(CharSequence text, String part) {
    return squeeze(text).contains(squeeze(part));
  }

  public static Pattern pattern(String expression) {
    try {
      return Pattern.compile(expression, Pattern.MULTILINE);
    } catch (PatternSyntaxException e) {
      throw Failure.malformed(
          "\"wait_match\" is not a regular expression: " + e.getDescription() + ".");
    }
  }

  /** The text of each item, with a separator between them. */
  public static <T> String join(String separator, Collection<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(separator));
  }

  /** A number with its noun, such as "1 tab" or "3 tabs". */
  public static String count(long n, String noun) {
    return n + " " + noun + (n == 1 ? "" : "s");
  }

  /** A duration, such as "10 s" or "0.5 s". */
  public static String seconds(double seconds) {
    return (seconds == Math.rint(seconds)
            ? Long.toString((long) seconds)
            : Double.toString(seconds))
        + " s";
  }

  /** Random hexadecimal digits that nobody can guess. */
  public static String token() {
    byte[] bytes = new byte[12];
    Entropy.RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private static final class Entropy {
    static final SecureRandom RANDOM = new SecureRandom();
  }

  /** The first hexadecimal digits of the text's SHA-256. */
  public static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 12);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Reads a UTF-8 resource from a class's package. */
  public static String resource(Class<?> beside, String name) {
    try (InputStream in = requireNonNull(beside.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether {@link #squeeze} drops this character. */
  public static boolean isSpace(char c) {
    return c <= ' ' || (c >= 0x80 && (Character.isSpaceChar(c) || c == 0x200B));
  }

  /** A command and its arguments as a shell line, in which each stays one word. */
  public static String shellLine(List<String> words) {
    return join(" ", words, word -> word.matches("[\\w@%+=:,./-]+") ? word : shellQuote(word));
  }

  /** The text of a file without the byte-order mark that some editors put first. */
  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The text in single quotes, as one literal word for a POSIX shell. */
  public static String shellQuote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }

  /**
   * Reads a file that a person wrote. One that is not UTF-8 is refused in words that they can act
   * on.
   */
  public static String read(Path file) throws IOException {
    try {
      return Files.readString(file);
    } catch (CharacterCodingException e) {
      throw new IOException("It is not saved as UTF-8. Save it again in that encoding.", e);
    } catch (AccessDeniedException e) {
      throw new IOException("Its permissions do not let you read it.", e);
    }
  }

  /** A program's words, with the paths and file addresses below a folder made relative to it. */
  public static String withoutRoot(String words, Path root) {
    return words.replace("file://" + root + "/", "").replace(root + "/", "");
  }
}
