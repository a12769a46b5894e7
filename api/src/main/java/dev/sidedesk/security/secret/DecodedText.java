package dev.sidedesk.security.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Text with some layers of escaping undone, each character of which knows the span of the original
 * that it came from.
 */
final class DecodedText {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "&#[xX](?<hex>\\p{XDigit}{1,6});|&#(?<decimal>\\d{1,7});|&(?<entity>[a-zA-Z]{2,6});"
              + "|(?<utf8>%[0-7]\\p{XDigit}|%[c-fC-F]\\p{XDigit}(?:%[89abAB]\\p{XDigit}){1,3})"
              + "|(?<quote>'\\\\''|'\"'\"')|\\\\(?:u(?<unicode>\\p{XDigit}{4})|x(?<latin>\\p{XDigit}{2})|(?<escaped>[\\p{Punct}nrt ]))");

  /** The characters with which HTML, URL, shell and JSON escapes begin. */
  private static final String LEADS = "&%'\\";

  private static final Map<String, String> ENTITIES =
      Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ");

  private final String text;

  /**
   * For each character its start in the original, then the original's end; null for the original
   * itself.
   */
  private final int @Nullable [] starts;

  DecodedText(String original) {
    this(original, null);
  }

  private DecodedText(String text, int @Nullable [] starts) {
    this.text = text;
    this.starts = starts;
  }

  String text() {
    return text;
  }

  /** Where the character at {@code index}, or the end, lies in the original. */
  int origin(int index) {
    return starts == null ? index : starts[index];
  }

  /**
   * This text with one more layer of HTML, URL, JSON or shell escapes decoded; empty if it has
   * none.
   */
  Optional<DecodedText> decoded() {
    return decoded(LEADS);
  }

  /**
   * One decoding for each kind of escape, where the text has several kinds. Decoded together, an
   * inner escape can swallow the start of an outer.
   */
  List<DecodedText> decodedByKind() {
    List<String> present =
        LEADS
            .chars()
            .filter(lead -> text.indexOf(lead) >= 0)
            .mapToObj(Character::toString)
            .toList();
    return present.size() < 2
        ? List.of()
        : present.stream().flatMap(lead -> decoded(lead).stream()).toList();
  }

  private Optional<DecodedText> decoded(String leads) {
    if (text.indexOf('&') < 0
        && text.indexOf('%') < 0
        && text.indexOf('\\') < 0
        && !text.contains("'\"'")) return Optional.empty();
    StringBuilder plain = new StringBuilder(text.length());
    int[] origins = new int[text.length() + 1];
    int at = 0;
    Matcher escape = ESCAPE.matcher(text);
    for (int from = 0; escape.find(from); ) {
      from = escape.start() + 1;
      if (leads.indexOf(text.charAt(escape.start())) < 0
          || !(meaning(escape) instanceof String meaning)) continue;
      from = escape.end();
      for (; at < escape.start(); at++) {
        origins[plain.length()] = origin(at);
        plain.append(text.charAt(at));
      }
      Arrays.fill(origins, plain.length(), plain.length() + meaning.length(), origin(at));
      plain.append(meaning);
      at = escape.end();
    }
    if (at == 0) return Optional.empty();
    for (; at < text.length(); at++) {
      origins[plain.length()] = origin(at);
      plain.append(text.charAt(at));
    }
    origins[plain.length()] = origin(at);
    return Optional.of(new DecodedText(plain.toString(), origins));
  }

  private static @Nullable String meaning(Matcher escape) {
    if (escape.group("entity") instanceof String name)
      return ENTITIES.get(name.toLowerCase(Locale.ROOT));
    if (escape.group("utf8") instanceof String bytes) return URLDecoder.decode(bytes, UTF_8);
    if (escape.group("quote") != null) return "'";
    if (escape.group("escaped") instanceof String escaped)
      return Character.isLetter(escaped.charAt(0)) ? " " : escaped;
    int code =
        escape.group("decimal") instanceof String decimal
            ? Integer.parseInt(decimal)
            : Integer.parseInt(
                requireNonNullElse(
                    escape.group("hex"),
                    requireNonNullElse(
                        escape.group("unicode"), requireNonNullElse(escape.group("latin"), ""))),
                16);
    return Character.isValidCodePoint(code) ? Character.toString(code) : null;
  }
}
