package dev.sidedesk.app.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.util.List;
import java.util.stream.Stream;

/** The calls that commands stand for, with no JSON to quote. */
final class ShortForm {
  private ShortForm() {}

  static ObjectNode request(CommandLine line) {
    Subcommand command = line.command();
    List<String> words = line.operands();
    if (!command.runsInDesk())
      throw Failure.malformed("`sidedesk " + command.word() + "` is not a call.");
    long needed =
        Stream.of(command.operands().replaceFirst("\\[.*", "").split(" "))
            .filter(part -> !part.isEmpty())
            .count();
    if (command != Subcommand.FLOW
        && (words.size() < needed || (words.size() > needed && !command.operands().contains("…"))))
      throw Failure.malformed(
          "Usage: sidedesk "
              + (command.word() + " " + command.operands()).strip()
              + (words.size() > needed ? ". Put a target or text with spaces in quotes." : ""));
    if (command == Subcommand.FLOW && words.equals(List.of("run")) && !line.has("--all"))
      throw Failure.malformed("Usage: sidedesk flow run NAME… | --all");
    ObjectNode request = call(command, words);
    for (String option : line.options().keySet()) {
      if (!command.takes(option)) continue;
      String field = option.substring(2).replace('-', '_');
      if (option.matches("--flows|--sizes"))
        request.set(
            field,
            Json.array(
                List.of(line.options().getOrDefault(option, "").strip().split("\\s*,\\s*", -1))));
      else if (CommandLine.WITH_VALUE.contains(option))
        request.put(field, line.options().get(option));
      else if (field.startsWith("no_")) request.put(field.substring(3), false);
      else request.put(field, true);
    }
    return request;
  }

  private static ObjectNode call(Subcommand command, List<String> words) {
    return switch (command) {
      case OPEN -> action("open").put("kind", "browser").put("url", words.getFirst());
      case TERM ->
          action("open")
              .put("kind", "terminal")
              .put("command", words.isEmpty() ? null : shellLine(words));
      case LOOK -> interact(words);
      case CLICK -> interact(words).put("click", words.get(1));
      case TYPE -> interact(words).put("into", words.get(1)).put("type", words.get(2));
      case SELECT ->
          interact(words)
              .put("into", words.get(1))
              .set("select", Json.array(words.subList(2, words.size())));
      case INSPECT ->
          interact(words)
              .put("inspect", words.get(1))
              .set("styles", Json.array(words.subList(2, words.size())));
      case READ ->
          interact(words)
              .put(
                  "read",
                  words.size() == 1 ? "true" : String.join(" ", words.subList(1, words.size())));
      case LOG ->
          interact(words)
              .put(
                  "log",
                  words.size() == 1 ? "console" : String.join(" ", words.subList(1, words.size())));
      case WATCH -> interact(words).set("watch", watches(words.subList(1, words.size())));
      case KEYS -> interact(words).set("keys", Json.array(words.subList(1, words.size())));
      case RUN -> interact(words).put("run", shellLine(words.subList(1, words.size())));
      case SHOT -> action("screenshot").put("tab", words.getFirst());
      case CHECK ->
          interact(words)
              .set(
                  "check",
                  Json.array(words.size() == 1 ? List.of("true") : words.subList(1, words.size())));
      case FLOW -> flow(words, action("flow"));
      case UP -> action("up");
      case VERIFY -> action("verify").set("pages", Json.array(words));
      case TABS -> action("list");
      case CLOSE -> action("close").set("tabs", Json.array(words));
      default -> throw new IllegalArgumentException(command + " has no short form");
    };
  }

  /** What to tell the caller where options were taken off an unquoted command; else empty. */
  static String takenOptions(CommandLine line) {
    if (line.taken().isEmpty()) return "";
    return "The command line was: "
        + Text.line(
            shellLine(
                line.operands().subList(line.name().equals("run") ? 1 : 0, line.operands().size())),
            500)
        + "\nSidedesk took "
        + Text.line(String.join(" ", line.taken()), 200)
        + " as its own. To pass that on, put -- before the command.\n";
  }

  private static ObjectNode flow(List<String> words, ObjectNode request) {
    String verb = words.isEmpty() ? "list" : words.getFirst();
    if (verb.equals("list") && words.size() <= 1) return request;
    if (verb.equals("run")) return request.set("run", Json.array(words.subList(1, words.size())));
    if (verb.equals("save") && words.size() > 3)
      return request
          .put(verb, words.get(1))
          .set("tabs", Json.array(words.subList(2, words.size())));
    if (verb.matches("save|export") && words.size() == 3)
      return request
          .put(verb, words.get(1))
          .put(verb.equals("save") ? "tab" : "path", words.get(2));
    throw Failure.malformed(
        "Usage: sidedesk flow list | save NAME TAB… | run NAME… | run --all | export NAME PATH");
  }

  private static ArrayNode watches(List<String> words) {
    if (words.size() % 2 == 1)
      throw Failure.malformed(
          "Usage: sidedesk watch TAB [FILE:LINE EXPR…]. Each line needs one expression; put it in quotes.");
    ArrayNode all = Json.array();
    for (int i = 0; i < words.size(); i += 2)
      all.addObject().put("at", words.get(i)).put("log", words.get(i + 1));
    return all;
  }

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
    return words.size() == 1 ? words.getFirst() : Text.shellLine(words);
  }
}
