package dev.sidedesk.app.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that stand for a call, with no JSON to quote. */
record ShortForm(
    String name, String usage, String summary, Function<List<String>, ObjectNode> call) {
  static final List<ShortForm> ALL =
      List.of(
          new ShortForm(
              "open",
              "URL",
              "Open an address, localhost:3000, or a project file or folder.",
              words -> action("open").put("kind", "browser").put("url", words.getFirst())),
          new ShortForm(
              "term",
              "[COMMAND…]",
              "Open a terminal with a command, or your shell.",
              words ->
                  action("open")
                      .put("kind", "terminal")
                      .put("command", words.isEmpty() ? null : shellLine(words))),
          new ShortForm("look", "TAB", "Print a tab's whole snapshot.", ShortForm::interact),
          new ShortForm(
              "click",
              "TAB TARGET",
              "Click in a page.",
              words -> interact(words).put("click", words.get(1))),
          new ShortForm(
              "type",
              "TAB TARGET TEXT",
              "Replace a field's text.",
              words -> interact(words).put("into", words.get(1)).put("type", words.get(2))),
          new ShortForm(
              "keys",
              "TAB KEY…",
              "Press keys, such as Enter or Ctrl+C.",
              words -> interact(words).set("keys", Json.array(words.subList(1, words.size())))),
          new ShortForm(
              "run",
              "TAB COMMAND…",
              "Run a command at a terminal's prompt; print its output and exit code.",
              words -> interact(words).put("run", shellLine(words.subList(1, words.size())))),
          new ShortForm(
              "shot",
              "TAB",
              "Take a screenshot (--full, --marks); print its path.",
              words -> action("screenshot").put("tab", words.getFirst())),
          new ShortForm("tabs", "", "List your tabs.", _ -> action("list")),
          new ShortForm(
              "close",
              "TAB…",
              "Close tabs.",
              words -> action("close").set("tabs", Json.array(words))));

  private static ObjectNode action(String name) {
    return Json.object().put("action", name);
  }

  private static ObjectNode interact(List<String> words) {
    return action("interact").put("tab", words.getFirst());
  }

  /**
   * One word is a shell line as it is. Several are a command and its arguments, which the caller's
   * shell has unquoted.
   */
  private static String shellLine(List<String> words) {
    return words.size() == 1
        ? words.getFirst()
        : words.stream()
            .map(word ->
                word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
  }

  ObjectNode request(CommandLine line) {
    List<String> words = line.operands();
    long needed =
        Stream.of(usage.split(" "))
            .filter(part -> !part.isEmpty() && !part.startsWith("["))
            .count();
    if (words.size() < needed || (words.size() > needed && !usage.contains("…"))) {
      throw Failure.malformed(
          "Usage: sidedesk "
              + (name + " " + usage).strip()
              + (words.size() > needed ? ". Put a target or text with spaces in quotes." : ""));
    }
    ObjectNode request = call.apply(words);
    if (name.equals("shot")) line.allowOnly("--full", "--marks");
    else if (name.equals("tabs") || name.equals("close")) line.allowOnly();
    else line.allowOnly("--wait-for", "--timeout", "--dialog");
    if (line.has("--dialog")) request.put("dialog", line.options().get("--dialog"));
    for (String flag : List.of("full", "marks")) {
      if (line.has("--" + flag)) request.put(flag, true);
    }
    if (line.has("--wait-for")) request.put("wait_for", line.options().get("--wait-for"));
    if (line.has("--timeout")) request.put("timeout", line.options().get("--timeout"));
    return request;
  }
}
