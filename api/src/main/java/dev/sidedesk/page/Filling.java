package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.secret.Secrets;
import dev.sidedesk.tab.Call;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Types into fields, picks options and supplies files, and reads each back before calling it done.
 */
final class Filling {
  private static final Set<String> DATES =
      Set.of("date", "time", "datetime-local", "month", "week");
  private static final int MOST_KEYS = 500;

  private final PageTab tab;
  private final Frames frames;
  private final PageEngine engine;
  private final Targets targets;
  private final Step step;
  private final Call call;

  private record Field(
      Element found, String kind, boolean secret, boolean readOnly, boolean multiple, String host) {
    boolean isEditor() {
      return kind.equals("rich") || kind.equals("code");
    }
  }

  Filling(PageTab tab, Frames frames, Step step, Call call) {
    this.tab = tab;
    this.frames = frames;
    this.engine = frames.engine();
    this.targets = new Targets(frames);
    this.step = step;
    this.call = call;
  }

  private Field field(boolean files) {
    String into = step.into();
    Element named =
        into != null
            ? targets.find(into, true)
            : files
                ? targets.find("css=input[type=file]", true)
                : frames.inAll("focused", Json.object()).stream()
                    .findFirst()
                    .map(said -> new Element(said.frame(), said.value().asText(), "", ""))
                    .orElseThrow(() ->
                        new Failure(
                            ErrorCode.NO_FOCUS, "No field has the focus. Name one with \"into\"."));
    JsonNode json = frames.call(named.frame(), "field", named.arguments().put("files", files));
    return new Field(
        Element.of(named.frame(), json),
        json.path("kind").asText(),
        json.path("secret").asBoolean(),
        json.path("readOnly").asBoolean(),
        json.path("multiple").asBoolean(),
        json.path("host").asText());
  }

  private JsonNode on(Field field, String operation, ObjectNode arguments) {
    return frames.call(field.found().frame(), operation, arguments.put("ref", field.found().ref()));
  }

  private JsonNode contents(Field field) {
    return on(field, "contents", Json.object());
  }

  void type(String given) {
    Field field = Targets.patiently(call, () -> field(false));
    if (Set.of("other", "select", "file").contains(field.kind())) {
      throw new Failure(
          ErrorCode.BAD_TARGET,
          field.found()
              + " takes no text. Use "
              + Map.of("select", "\"select\"", "file", "\"upload\"")
                  .getOrDefault(field.kind(), "\"click\" or \"keys\"")
              + ".");
    }
    if (field.readOnly()) throw new Failure(ErrorCode.DISABLED, field.found() + " is read-only.");
    String revealed = Secrets.of(call.caller().env()).reveal(given, field.host());
    if (field.secret()) tab.project().keepOffRecord(revealed);
    String text =
        DATES.contains(field.kind())
            ? Dates.normalise(field.kind(), revealed)
            : revealed.replace("\r\n", "\n");
    if (field.kind().equals("text") && text.contains("\n"))
      throw new Failure(
          ErrorCode.BAD_TARGET,
          field.found() + " holds one line. To submit, add \"keys\": [\"Enter\"].");
    Point point = Targets.patiently(call, () -> targets.aim(field.found(), null, "type"));
    ActionSettler effect = tab.effect(step, call);
    boolean typed = field.isEditor() || field.kind().equals("text") || field.kind().equals("lines");
    String wanted = (step.append() && typed ? contents(field).path("value").asText() : "") + text;
    if (typed) enter(field, text, wanted, effect);
    else on(field, "setValue", Json.object().put("value", text));
    effect.await();
    JsonNode held = contents(field);
    String kept = held.path("value").asText();
    if (held.isObject() && !stuck(field, wanted, held)) {
      String words =
          field.found()
              + (field.secret()
                  ? " kept " + kept.length() + " of " + Text.count(wanted.length(), "character")
                  : " kept " + Text.quote(kept, 200) + " of " + Text.quote(wanted, 200));
      call.reply().add(Reply.Section.PAGE, "a field did not keep what was typed: " + words);
      throw new Failure(ErrorCode.NOT_KEPT, words + ". The page changed or refused the rest.");
    }
    String shown =
        !held.isObject()
            ? " The page then removed the field."
            : field.secret()
                    || field.isEditor()
                    || kept.equals(revealed)
                    || !held.path("group").asText().isEmpty()
                ? ""
                : " It shows " + Text.quote(kept, 200) + ".";
    tab.did(
        call,
        "Typed into " + field.found() + "." + shown,
        "Typed "
            + (field.secret() ? "a password" : Text.quote(given, 50))
            + " into "
            + field.found().name(),
        point);
  }

  /** Tries the ways of entering text in turn, until one sticks. */
  private void enter(Field field, String text, String wanted, ActionSettler effect) {
    // A code editor indents and closes brackets as it is typed in, but leaves a paste alone.
    List<String> ways =
        field.kind().equals("code")
            ? List.of("paste", "insert")
            : field.isEditor() ? List.of("insert", "paste", "keys") : List.of("insert", "keys");
    for (String way : ways) {
      boolean appends = step.append() && way.equals(ways.getFirst());
      String entered = appends ? text : wanted;
      // Retyping an editor's old text would lose its formatting.
      if ((way.equals("keys") && entered.length() > MOST_KEYS)
          || (step.append() && !appends && field.isEditor())) return;
      focus(field, appends);
      if (field.isEditor()) {
        effect.rendered();
        // Editors keep a selection of their own, which follows their key bindings.
        engine.press(appends ? new Key("End", Key.CTRL) : new Key("a", Key.SHORTCUT));
        effect.rendered();
      }
      if (!appends && (entered.isEmpty() || way.equals("keys")))
        engine.press(new Key("Backspace", 0));
      switch (way) {
        case "paste" -> {
          if (entered.isEmpty()
              || !on(field, "paste", Json.object().put("text", entered)).asBoolean())
            engine.insert(entered);
        }
        case "insert" -> insert(field, entered, effect);
        default ->
            entered
                .codePoints()
                .forEach(c -> {
                  call.check();
                  engine.press(new Key(c == '\n' ? "Enter" : Character.toString(c), 0));
                  effect.rendered();
                });
      }
      effect.rendered();
      JsonNode held = contents(field);
      if (!held.isObject() || stuck(field, wanted, held)) return;
    }
  }

  private void focus(Field field, boolean atEnd) {
    try {
      on(field, "enter", Json.object().put("append", atEnd));
    } catch (Failure refused) {
      if (!refused.is(ErrorCode.NO_FOCUS)) throw refused;
      // A frame from another origin takes the focus only after a real click.
      Point point = targets.aim(field.found(), null, "type");
      engine.pointer(PageEngine.Motion.PRESS, point, 0, 1, 0);
      engine.pointer(PageEngine.Motion.RELEASE, point, 0, 1, 0);
      on(field, "enter", Json.object().put("append", atEnd));
    }
  }

  private void insert(Field field, String text, ActionSettler effect) {
    if (field.isEditor()) {
      List<String> lines = List.of(text.split("\n", -1));
      for (int i = 0; i < lines.size(); i++) {
        if (i > 0) {
          engine.insert("\n");
          effect.rendered();
        }
        if (!lines.get(i).isEmpty()) {
          engine.insert(lines.get(i));
          effect.rendered();
        }
      }
      return;
    }
    // The last character goes in as a key, for pages that search or check on key events.
    boolean key =
        !text.isEmpty()
            && text.charAt(text.length() - 1) > ' '
            && text.charAt(text.length() - 1) < 0x7F;
    if (text.length() > (key ? 1 : 0))
      engine.insert(key ? text.substring(0, text.length() - 1) : text);
    if (key) engine.press(new Key(text.substring(text.length() - 1), 0));
  }

  private static boolean stuck(Field field, String wanted, JsonNode held) {
    String kept = held.path("value").asText();
    if (kept.equals(wanted) || (!wanted.isEmpty() && held.path("group").asText().equals(wanted)))
      return true;
    if (field.isEditor()) return Text.squeeze(kept).equals(Text.squeeze(wanted));
    if (field.secret()
        || !Set.of("text", "color").contains(field.kind())
        || !letters(kept).equalsIgnoreCase(letters(wanted))) return false;
    // A mask may add punctuation, and regroup the digits of a phone or card number. Anything else
    // that is missing changes the meaning.
    String needed =
        Text.squeeze(wanted.matches("[\\d(+][\\d ()/-]{6,}") ? letters(wanted) : wanted)
            .toLowerCase(Locale.ROOT);
    int at = 0;
    for (char c : kept.toLowerCase(Locale.ROOT).toCharArray()) {
      if (at < needed.length() && needed.charAt(at) == c) at++;
    }
    return at == needed.length();
  }

  private static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "");
  }

  void select(List<String> options) {
    Field field = Targets.patiently(call, () -> field(false));
    Point point = Targets.patiently(call, () -> targets.aim(field.found(), null, "type"));
    String chosen = String.join(", ", options);
    if (field.kind().equals("select")) {
      ActionSettler effect = tab.effect(step, call);
      chosen = on(field, "choose", Json.object().set("options", Json.array(options))).asText();
      effect.await();
      JsonNode held = contents(field);
      if (held.isObject() && !held.path("value").asText().equals(chosen))
        throw new Failure(
            ErrorCode.NOT_KEPT,
            "The page put "
                + field.found()
                + " back to "
                + Text.quote(held.path("value").asText(), 100)
                + ".");
    } else {
      options.forEach(option -> pickFromPopup(field, option));
    }
    tab.did(
        call,
        "Chose " + Text.quote(chosen, 200) + " in " + field.found() + ".",
        "Chose " + Text.line(chosen, 50) + " in " + field.found().name(),
        point);
  }

  /**
   * Picks in a list of the page's own making: opens it unless the option shows already, and clicks
   * that.
   */
  private void pickFromPopup(Field field, String option) {
    Pointer pointer = new Pointer(tab, frames, call);
    String target = "option " + Text.quote(option, 1000);
    if (frames.inAll("match", Targets.parse(target)).stream()
        .noneMatch(said -> said.value().path("count").asInt() > 0))
      pointer.clickQuietly(field.found().ref(), step);
    pointer.clickQuietly(target, step);
  }

  void upload(List<String> names) {
    List<Path> files = names.stream().map(call.caller()::resolve).toList();
    for (Path file : files) {
      tab.sandbox().checkReadable(file);
      if (!Files.isRegularFile(file) || !Files.isReadable(file))
        throw new Failure(ErrorCode.NO_FILE, "There is no readable file " + file + ".");
    }
    Field field = Targets.patiently(call, () -> field(true));
    boolean input = field.kind().equals("file");
    if (input && files.size() > 1 && !field.multiple())
      throw new Failure(ErrorCode.BAD_TARGET, field.found() + " takes one file.");
    ActionSettler effect = tab.effect(step, call);
    boolean taken =
        tab.offering(
            files,
            () -> {
              if (input)
                engine.asGesture(
                    field.found().frame(), () -> on(field, "askForFiles", Json.object()));
              else new Pointer(tab, frames, call).clickQuietly(field.found().ref(), step);
            });
    if (!taken)
      throw new Failure(
          ErrorCode.NO_EFFECT,
          field.found()
              + " did not ask for files. Name the file input, hidden or not, or the control that opens it.");
    String list =
        files.stream().map(file -> file.getFileName().toString()).collect(Collectors.joining(", "));
    effect.await();
    tab.did(call, "Gave " + list + " to " + field.found() + ".", "Uploaded " + list, null);
  }
}
