package dev.sidedesk.client;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Just enough JSON for the thin client, which cannot afford to load a library. It reads only what a
 * desk wrote.
 */
public final class PlainJson {
  private final String text;
  private int at;

  private PlainJson(String text) {
    this.text = text;
  }

  /** Writes maps, lists, texts, numbers and booleans. */
  public static String write(Object value) {
    return write(value, new StringBuilder()).toString();
  }

  private static StringBuilder write(@Nullable Object value, StringBuilder out) {
    String comma = "";
    if (value instanceof Map<?, ?> map) {
      out.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getValue(), write(entry.getKey(), out.append(comma)).append(':'));
        comma = ",";
      }
      return out.append('}');
    }
    if (value instanceof List<?> list) {
      out.append('[');
      for (Object item : list) {
        write(item, out.append(comma));
        comma = ",";
      }
      return out.append(']');
    }
    if (!(value instanceof String string)) return out.append(value);
    out.append('"');
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      if (c < ' ') out.append(c < 16 ? "\\u000" : "\\u001").append(Character.forDigit(c & 15, 16));
      else out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
    }
    return out.append('"');
  }

  /** Reads an object. Numbers, booleans and null come back as their text. */
  public static Map<?, ?> read(String line) throws IOException {
    try {
      if (new PlainJson(line).value() instanceof Map<?, ?> object) return object;
    } catch (IndexOutOfBoundsException | NumberFormatException e) {
      throw new IOException("the answer was cut off", e);
    }
    throw new IOException("the answer is not a JSON object");
  }

  private char peek() {
    while (text.charAt(at) <= ' ' || text.charAt(at) == ',' || text.charAt(at) == ':') at++;
    return text.charAt(at);
  }

  private Object value() {
    char first = peek();
    int start = at++;
    if (first == '{') {
      Map<Object, Object> object = new HashMap<>();
      while (peek() != '}') object.put(value(), value());
      at++;
      return object;
    }
    if (first == '[') {
      List<Object> list = new ArrayList<>();
      while (peek() != ']') list.add(value());
      at++;
      return list;
    }
    if (first != '"') {
      while (",]} ".indexOf(text.charAt(at)) < 0) at++;
      return text.substring(start, at);
    }
    StringBuilder string = new StringBuilder();
    for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
      if (c != '\\') {
        string.append(c);
      } else if (text.charAt(at) == 'u') {
        string.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
        at += 5;
      } else {
        string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
      }
    }
    return string.toString();
  }
}
