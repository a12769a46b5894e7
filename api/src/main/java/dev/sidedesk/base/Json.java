package dev.sidedesk.base;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * JSON as trees. It streams them itself because building an ObjectMapper would add a fifth of a
 * second to every start.
 */
public final class Json {
  private Json() {}

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonFactory TRUSTED =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();
  private static final JsonFactory REQUESTS =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING).build())
          .build();

  public static ObjectNode object() {
    return NODES.objectNode();
  }

  public static ArrayNode array() {
    return NODES.arrayNode();
  }

  public static ArrayNode array(Collection<String> texts) {
    return array(texts, NODES::textNode);
  }

  public static <T> ArrayNode array(Iterable<T> items, Function<T, JsonNode> json) {
    ArrayNode array = array();
    items.forEach(item -> array.add(json.apply(item)));
    return array;
  }

  /** Reads JSON of our own, or from an engine. */
  public static JsonNode read(String text) {
    return read(TRUSTED, text);
  }

  /**
   * Reads a caller's JSON, within the nesting limit. A field given twice is refused, since one
   * would be lost.
   */
  public static JsonNode readRequest(String text) {
    return read(REQUESTS, text);
  }

  static JsonNode read(JsonFactory factory, String text) {
    try (JsonParser parser = factory.createParser(Text.withoutByteOrderMark(text))) {
      if (parser.nextToken() == null) throw Failure.malformed("The JSON is empty.");
      JsonNode node = node(parser);
      if (parser.nextToken() != null)
        throw Failure.malformed("More follows the JSON's end. Send one object.");
      return node;
    } catch (StreamConstraintsException | NumberFormatException e) {
      throw Failure.malformed(
          "The JSON is nested more than "
              + Limits.NESTING
              + " deep, or has an endless number or name.");
    } catch (JsonProcessingException e) {
      if (text.indexOf(0) >= 0)
        throw Failure.malformed(
            "The JSON has NUL bytes, as text in UTF-16 does. Save it as UTF-8.");
      JsonLocation at = e.getLocation();
      String why =
          String.valueOf(e.getOriginalMessage())
              .replaceAll("(?s) ?\\((start marker|for \\w+ starting) at.*", "");
      throw Failure.malformed(
          "Broken JSON"
              + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr())
              + ": "
              + Text.line(why, 200)
              + ".");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode node(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = object();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String name = parser.currentName();
          parser.nextToken();
          object.set(name, node(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = array();
        while (parser.nextToken() != JsonToken.END_ARRAY) array.add(node(parser));
        yield array;
      }
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NUMBER_INT ->
          switch (parser.getNumberType()) {
            case INT -> NODES.numberNode(parser.getIntValue());
            case LONG -> NODES.numberNode(parser.getLongValue());
            default -> NODES.numberNode(parser.getBigIntegerValue());
          };
      // Exact, so that 1.50 given as text to type stays 1.50.
      case VALUE_NUMBER_FLOAT -> new DecimalNode(parser.getDecimalValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      default -> NODES.nullNode();
    };
  }

  /** One line of JSON. */
  public static String write(JsonNode node) {
    return write(node, false);
  }

  private static String write(JsonNode node, boolean indented) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = TRUSTED.createGenerator(text)) {
      if (indented) {
        var lines = new DefaultIndenter("  ", "\n");
        var separators =
            Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        out.setPrettyPrinter(
            new DefaultPrettyPrinter(separators)
                .withArrayIndenter(lines)
                .withObjectIndenter(lines));
      }
      write(node, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonNode node, JsonGenerator out) throws IOException {
    switch (node.getNodeType()) {
      case OBJECT -> {
        out.writeStartObject();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
          out.writeFieldName(entry.getKey());
          write(entry.getValue(), out);
        }
        out.writeEndObject();
      }
      case ARRAY -> {
        out.writeStartArray();
        for (JsonNode item : node) write(item, out);
        out.writeEndArray();
      }
      case STRING -> out.writeString(node.textValue());
      case NUMBER -> out.writeNumber(node.asText());
      case BOOLEAN -> out.writeBoolean(node.booleanValue());
      default -> out.writeNull();
    }
  }

  /** JSON for people to read. */
  public static String indented(JsonNode node) {
    return write(node, true);
  }

  /** A copy in which every text, names included, has gone through {@code change}. */
  public static JsonNode mapText(JsonNode node, UnaryOperator<String> change) {
    return map(node, change, change);
  }

  /** A copy in which every text but the names has gone through {@code change}. */
  public static JsonNode mapValues(JsonNode node, UnaryOperator<String> change) {
    return map(node, UnaryOperator.identity(), change);
  }

  private static JsonNode map(
      JsonNode node, UnaryOperator<String> names, UnaryOperator<String> values) {
    if (node.isTextual()) return NODES.textNode(values.apply(node.textValue()));
    if (node.isArray()) return array(node, item -> map(item, names, values));
    if (!node.isObject()) return node;
    ObjectNode object = object();
    node.properties()
        .forEach(
            entry -> object.set(names.apply(entry.getKey()), map(entry.getValue(), names, values)));
    return object;
  }

  /** The field's text, or null where it is absent or null. */
  public static @Nullable String optional(JsonNode node, String field) {
    return node.hasNonNull(field) ? node.get(field).asText() : null;
  }

  public static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  public static Map<String, String> textMap(JsonNode object) {
    Map<String, String> map = new LinkedHashMap<>();
    object.properties().forEach(entry -> map.put(entry.getKey(), entry.getValue().asText()));
    return map;
  }

  public static ObjectNode of(Map<String, String> map) {
    ObjectNode object = object();
    map.forEach(object::put);
    return object;
  }
}
