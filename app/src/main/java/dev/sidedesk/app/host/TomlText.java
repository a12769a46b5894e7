package dev.sidedesk.app.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * A TOML file as a person wrote it. The parser decides where each statement ends and what it means,
 * and an edit changes only the statements that it must.
 */
final class TomlText {
  /**
   * A header, a key with its value, or a line with neither. {@code path} is whole, from the root.
   */
  private record Statement(String text, List<String> path, boolean isHeader) {
    boolean isUnder(List<String> table) {
      return path.size() >= table.size() && path.subList(0, table.size()).equals(table);
    }
  }

  private final String mark;
  private final String lineBreak;
  private final List<Statement> statements = new ArrayList<>();
  private final ObjectNode expected;

  TomlText(String text) {
    mark = text.substring(0, text.length() - Text.withoutByteOrderMark(text).length());
    lineBreak = text.contains("\r\n") ? "\r\n" : "\n";
    String body = text.substring(mark.length());
    expected = valueOf(body);
    List<String> table = List.of();
    StringBuilder pending = new StringBuilder();
    for (String line : body.isEmpty() ? List.<String>of() : List.of(body.split("(?<=\n)"))) {
      TomlParseResult alone = Toml.parse(pending.append(line).toString());
      if (alone.hasErrors()) continue;
      boolean isHeader = pending.toString().stripLeading().startsWith("[");
      List<String> keys =
          keysOf(
              alone,
              isHeader
                  ? pending.toString()
                  : pending.substring(0, keyEnd(pending.toString())) + "=0");
      if (isHeader) table = keys;
      statements.add(
          new Statement(
              pending.toString(),
              isHeader || keys.isEmpty()
                  ? keys
                  : Stream.concat(table.stream(), keys.stream()).toList(),
              isHeader));
      pending.setLength(0);
    }
  }

  /**
   * The offset of the equals sign after a key, which may itself hold one in quotes; 0 for a line
   * with no key.
   */
  private static int keyEnd(String statement) {
    for (int at = statement.indexOf('='); at >= 0; at = statement.indexOf('=', at + 1))
      if (!Toml.parse(statement.substring(0, at) + "=0").hasErrors()) return at;
    return 0;
  }

  private static List<String> keysOf(TomlParseResult statement, String keyOnly) {
    return statement.isEmpty()
        ? List.of()
        : Toml.parse(keyOnly).keyPathSet(true).stream()
            .max(Comparator.comparingInt(List::size))
            .orElseThrow();
  }

  private static ObjectNode valueOf(String body) {
    TomlParseResult parsed = Toml.parse(body);
    if (parsed.hasErrors())
      throw Failure.malformed("It is not valid TOML: " + parsed.errors().getFirst() + ".");
    return (ObjectNode) node(parsed);
  }

  private static JsonNode node(Object value) {
    return switch (value) {
      case TomlTable table -> {
        ObjectNode object = Json.object();
        table.toMap().forEach((key, item) -> object.set(key, node(item)));
        yield object;
      }
      case TomlArray array -> Json.array(array.toList(), TomlText::node);
      case Long number -> Json.read(number.toString());
      case String text -> TextNode.valueOf(text);
      default -> new POJONode(value);
    };
  }

  JsonNode get(List<String> path) {
    JsonNode found = expected;
    for (String key : path) found = found.path(key);
    return found;
  }

  /**
   * Sets a bare key of a table. The value is a text, a whole number or an array of texts, which
   * JSON and TOML spell alike.
   */
  void set(List<String> table, String key, JsonNode value) {
    List<String> path = Stream.concat(table.stream(), Stream.of(key)).toList();
    if (get(path).equals(value)) return;
    String written =
        value.isArray()
            ? value.valueStream().map(Json::write).collect(Collectors.joining(", ", "[", "]"))
            : Json.write(value);
    int at = indexOf(statement -> !statement.isHeader() && statement.path().equals(path));
    if (at >= 0) {
      String old = statements.get(at).text();
      statements.set(
          at,
          new Statement(
              old.substring(0, keyEnd(old)) + "= " + written + comments(old) + lineBreak,
              path,
              false));
    } else {
      statements.add(placeIn(table), new Statement(key + " = " + written + lineBreak, path, false));
    }
    ObjectNode parent = expected;
    for (String name : table) parent = parent.withObjectProperty(name);
    parent.set(key, value);
  }

  /**
   * A statement's comments: each is what can be cut from a line's end with no change in meaning.
   */
  private static String comments(String statement) {
    StringBuilder found = new StringBuilder();
    for (int at = statement.indexOf('#'); at >= 0; at = statement.indexOf('#', at + 1)) {
      int end = at + statement.substring(at).lines().findFirst().orElseThrow().length();
      String without = statement.substring(0, at) + statement.substring(end);
      if (Toml.parse(without).hasErrors() || !valueOf(without).equals(valueOf(statement))) continue;
      found.append(' ').append(statement, at, end);
      at = end;
    }
    return found.toString();
  }

  private int indexOf(Predicate<Statement> test) {
    return IntStream.range(0, statements.size())
        .filter(i -> test.test(statements.get(i)))
        .findFirst()
        .orElse(-1);
  }

  /**
   * Where a new key of a table goes: after its last one, under a header that is added if need be.
   */
  private int placeIn(List<String> table) {
    int header = indexOf(statement -> statement.isHeader() && statement.path().equals(table));
    if (header < 0) {
      if (!statements.isEmpty()) {
        endLine(statements.size() - 1);
        statements.add(new Statement(lineBreak, List.of(), false));
      }
      statements.add(new Statement("[" + String.join(".", table) + "]" + lineBreak, table, true));
      return statements.size();
    }
    int last = header;
    for (int i = header + 1; i < statements.size() && !statements.get(i).isHeader(); i++)
      if (!statements.get(i).path().isEmpty()) last = i;
    endLine(last);
    return last + 1;
  }

  private void endLine(int at) {
    Statement old = statements.get(at);
    if (!old.text().endsWith("\n"))
      statements.set(at, new Statement(old.text() + lineBreak, old.path(), old.isHeader()));
  }

  /**
   * Removes a table with all below it, and the blank line before it. Lines that are only comments
   * stay.
   */
  void remove(List<String> table) {
    for (int at; (at = indexOf(statement -> statement.isUnder(table))) >= 0; )
      if (statements.remove(at).isHeader() && at > 0 && statements.get(at - 1).text().isBlank())
        statements.remove(at - 1);
    if (get(table.subList(0, table.size() - 1)) instanceof ObjectNode parent)
      parent.remove(table.getLast());
  }

  /** The edited file. It throws unless that reads back as the old one with just these changes. */
  String text() {
    String body = Text.join("", statements, Statement::text);
    if (Toml.parse(body).hasErrors()
        || !withoutEmptyTables(valueOf(body)).equals(withoutEmptyTables(expected)))
      throw Failure.malformed(
          "It gives its servers inline or by dotted keys, which cannot be edited safely. Give each a [mcp_servers.NAME] table.");
    return mark + body;
  }

  private static JsonNode withoutEmptyTables(ObjectNode root) {
    return root.deepCopy().removeIf(value -> value.isObject() && value.isEmpty());
  }
}
