package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The latest messages of a WebSocket or an event stream. */
public final class StreamMessages {
  private static final int KEPT = 50;
  private static final int MOST_CHARACTERS = 400;

  private final long started = System.nanoTime();
  private final Deque<String> lines = new ArrayDeque<>();
  private String unended = "";
  private int count;
  private String end = "";

  public void sent(String text) {
    add("sent " + text);
  }

  public void received(String text) {
    add("got " + text);
  }

  /** How a binary message is listed. */
  public static String binary(int bytes) {
    return "(" + Text.count(bytes, "byte") + " of binary data)";
  }

  private synchronized void add(String text) {
    count++;
    lines.add(
        String.format(Locale.ROOT, "+%.2f s ", (System.nanoTime() - started) / 1e9)
            + Text.line(text, MOST_CHARACTERS));
    if (lines.size() > KEPT) lines.removeFirst();
  }

  /** Takes more of an event stream's body. A blank line ends each event. */
  synchronized void events(byte[] bytes, int length) {
    // One character for each byte, since a piece may end inside a letter.
    String[] events =
        (unended + new String(bytes, 0, length, ISO_8859_1).replace("\r", "")).split("\n\n", -1);
    unended = Text.cut(events[events.length - 1], 1 << 16);
    Stream.of(events)
        .limit(events.length - 1L)
        .map(event -> new String(event.getBytes(ISO_8859_1), UTF_8).strip())
        .filter(event -> !event.isEmpty() && !event.startsWith(":"))
        .forEach(event -> received(event.replace("\n", " | ")));
  }

  /** An event that the engine has parsed, listed as the server wrote it. */
  public void event(String name, String id, String data) {
    received(
        (id.isEmpty() ? "" : "id: " + id + " | ")
            + (name.equals("message") ? "" : "event: " + name + " | ")
            + "data: "
            + data.replace("\n", " | data: "));
  }

  synchronized void closed(String how) {
    end = how;
  }

  synchronized boolean isClosed() {
    return !end.isEmpty();
  }

  /** What follows the stream's line in a list. */
  synchronized String summary() {
    return ", " + Text.count(count, "message") + (end.isEmpty() ? "" : ", " + end);
  }

  synchronized String listing() {
    return (count > lines.size() ? "\n(" + (count - lines.size()) + " earlier ones left out)" : "")
        + lines.stream().map(line -> "\n" + line).collect(Collectors.joining());
  }
}
