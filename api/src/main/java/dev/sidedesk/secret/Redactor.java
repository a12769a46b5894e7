package dev.sidedesk.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes secrets out of text: whole or in long parts, wrapped across lines, and URL-, JSON- or
 * HTML-encoded. It forgets none.
 */
public final class Redactor implements UnaryOperator<String> {
  /** A part this long is masked by itself, as when the rest was cut or scrolled away. */
  private static final int PART = 12;

  /** Shorter values are masked only as whole words, or they would eat into every label. */
  private static final int SHORT = 6;

  /** A ref with its role, a line's role and a placeholder, none of which comes from a secret. */
  private static final Pattern STRUCTURE =
      Pattern.compile(
          "(?m)(?<![\\w\"])e\\d+ [a-z]+(?= [\"\\[=]|\\.?$)|^[ +-]*(text|heading|row|img|status|alert)(?= \")|\\{\\{secret:[\\w.-]+}}|\\(password\\)");

  private final Map<String, String> masks = new ConcurrentHashMap<>();
  private final Set<String> known = ConcurrentHashMap.newKeySet();

  /** From now on, shows {@code mask} in place of {@code value}. */
  public void hide(String value, String mask) {
    if (!known.add(value)) return;
    String url = URLEncoder.encode(value, UTF_8);
    String json = Json.write(TextNode.valueOf(value));
    String escaped = json.substring(1, json.length() - 1);
    String ascii =
        escaped
            .chars()
            .mapToObj(c -> c < 0x7F ? Character.toString(c) : "\\u%04x".formatted(c))
            .collect(Collectors.joining());
    String component =
        url.replace("+", "%20")
            .replace("%21", "!")
            .replace("%27", "'")
            .replace("%28", "(")
            .replace("%29", ")")
            .replace("%7E", "~");
    for (String form :
        List.of(
            value,
            url,
            url.replace("+", "%20"),
            component,
            escaped,
            ascii,
            escaped.replace("/", "\\/"),
            escaped.replace("\\", "\\\\").replace("\"", "\\\""),
            value
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"))) {
      if (!Text.squeeze(form).isEmpty()) masks.putIfAbsent(fold(Text.squeeze(form)), mask);
    }
  }

  private static String fold(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) chars[i] = Character.toLowerCase(chars[i]);
    return new String(chars);
  }

  @Override
  public String apply(String text) {
    if (masks.isEmpty() || text.isEmpty()) return text;
    int[] places =
        IntStream.range(0, text.length()).filter(i -> !Text.isSpace(text.charAt(i))).toArray();
    String solid = fold(Text.squeeze(text));
    BitSet structure = new BitSet();
    STRUCTURE.matcher(text).results().forEach(match -> structure.set(match.start(), match.end()));
    @Nullable String[] maskAt = new String[text.length()];
    masks.forEach((value, mask) -> {
      for (String part : parts(value)) {
        for (int at = solid.indexOf(part); at >= 0; at = solid.indexOf(part, at + 1)) {
          int from = places[at];
          int to = places[at + part.length() - 1] + 1;
          boolean inWord =
              (from > 0 && Character.isLetterOrDigit(text.charAt(from - 1)))
                  || (to < text.length() && Character.isLetterOrDigit(text.charAt(to)));
          if (structure.nextClearBit(from) < to && !(value.length() < SHORT && inWord))
            Arrays.fill(maskAt, from, to, mask);
        }
      }
    });
    StringBuilder masked = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (maskAt[i] == null) masked.append(text.charAt(i));
      else if (i == 0 || !maskAt[i].equals(maskAt[i - 1])) masked.append(maskAt[i]);
    }
    return masked.toString();
  }

  /** Every long part of a value, and each start of it that a cut could leave. */
  private static List<String> parts(String value) {
    int length = Math.min(PART, value.length());
    return Stream.concat(
            IntStream.rangeClosed(0, value.length() - length)
                .mapToObj(at -> value.substring(at, at + length)),
            IntStream.range(4, length).mapToObj(end -> value.substring(0, end) + "…"))
        .toList();
  }
}
