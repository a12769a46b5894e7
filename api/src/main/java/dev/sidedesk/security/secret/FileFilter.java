package dev.sidedesk.security.secret;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Masks text on its way into a file, as {@code OutputFilter} does for replies. It masks known
 * secrets, whatever has a credential's shape, and the values that it has seen in such a shape
 * before, since a page may later show one bare.
 */
public final class FileFilter implements UnaryOperator<String> {
  private static final int REMEMBERED = 200;

  /** A shorter value is masked only as a whole word. */
  private static final int LONG = 8;

  private final UnaryOperator<String> known;

  /** Each value, with its name. */
  private final SequencedMap<String, String> seen = new LinkedHashMap<>();

  public FileFilter(UnaryOperator<String> known) {
    this.known = known;
  }

  /** Masks this value from now on, wherever it stands. */
  public synchronized void remember(String value, String name) {
    if (value.length() < 3) return;
    seen.putLast(value, name);
    if (seen.size() > REMEMBERED) seen.pollFirstEntry();
  }

  /** The credentials in a text, apart from the known secrets. */
  public List<CredentialShapes.Match> find(String text) {
    List<CredentialShapes.Match> matches = new ArrayList<>(CredentialShapes.find(text));
    synchronized (this) {
      for (CredentialShapes.Match match : matches) {
        String value = text.substring(match.start(), match.end());
        if (value.length() >= LONG && CredentialShapes.looksGenerated(value))
          remember(value, match.name());
      }
      seen.forEach((value, name) -> {
        for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length()))
          if (value.length() >= LONG
              || !(isWordAt(text, at - 1) || isWordAt(text, at + value.length())))
            matches.add(new CredentialShapes.Match(at, at + value.length(), name));
      });
    }
    return CredentialShapes.merged(matches);
  }

  private static boolean isWordAt(String text, int index) {
    return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
  }

  @Override
  public String apply(String text) {
    String rest = known.apply(text);
    return CredentialShapes.replace(rest, find(rest), _ -> CredentialShapes.MASK);
  }

  /** A masked copy, in which a field's name also tells that its value is a credential. */
  public JsonNode json(JsonNode node) {
    return mapCredentials(Json.mapValues(node, known), (_, _) -> CredentialShapes.MASK);
  }

  /**
   * A copy in which each credential is replaced by what {@code mask} gives for its name and its
   * value.
   */
  public JsonNode mapCredentials(JsonNode node, BinaryOperator<String> mask) {
    return mapCredentials("", node, mask);
  }

  private JsonNode mapCredentials(String field, JsonNode node, BinaryOperator<String> mask) {
    if (node.isArray())
      return Json.array()
          .addAll(node.valueStream().map(item -> mapCredentials("", item, mask)).toList());
    if (node.isObject()) {
      ObjectNode copy = Json.object();
      node.properties()
          .forEach(entry ->
              copy.set(entry.getKey(), mapCredentials(entry.getKey(), entry.getValue(), mask)));
      return copy;
    }
    if (!node.isTextual()) return node;
    String label = field.isEmpty() ? "" : "\"" + field + "\":\"";
    String text = label + node.textValue();
    List<CredentialShapes.Match> inValue =
        find(text).stream()
            .filter(match -> match.end() > label.length())
            .map(match ->
                new CredentialShapes.Match(
                    Math.max(match.start(), label.length()), match.end(), match.name()))
            .toList();
    return TextNode.valueOf(
        CredentialShapes.replace(
                text,
                inValue,
                match -> mask.apply(match.name(), text.substring(match.start(), match.end())))
            .substring(label.length()));
  }
}
