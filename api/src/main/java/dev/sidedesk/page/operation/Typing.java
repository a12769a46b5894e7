package dev.sidedesk.page.operation;

import dev.sidedesk.operation.Type;
import dev.sidedesk.page.Dates;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.StepContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Types into a field, and reads it back before calling that done. */
public final class Typing {
  private static final Set<String> DATES =
      Set.of("date", "time", "datetime-local", "month", "week");
  private static final int MOST_KEYS = 500;

  private enum Method {
    PASTE,
    INSERT,
    KEYS
  }

  private final PageContext context;
  private final PageEngine engine;
  private final Type type;
  private final Field field;

  public Typing(PageContext context, Type type) {
    this.context = context;
    this.type = type;
    engine = context.engine();
    field = Field.find(context, type.into(), false);
  }

  public void type() {
    if (Set.of("other", "select", "file").contains(field.kind()))
      throw new Failure(
          ErrorCode.BAD_TARGET,
          field
              + " takes no text. Use "
              + Map.of("select", "\"select\"", "file", "\"upload\"")
                  .getOrDefault(field.kind(), "\"click\" or \"keys\"")
              + ".");
    if (field.traits().readOnly()) throw new Failure(ErrorCode.DISABLED, field + " is read-only.");
    StepContext step = context.step();
    boolean secret = field.traits().secret();
    String revealed = step.reveal(type.type(), field.traits().host());
    if (secret) step.hidePassword(revealed);
    else step.allowRecording(type.type());
    String text =
        DATES.contains(field.kind())
            ? Dates.normalise(field.kind(), revealed)
            : revealed.replace("\r\n", "\n");
    if (field.kind().equals("text") && text.contains("\n"))
      throw new Failure(
          ErrorCode.BAD_TARGET, field + " holds one line. To submit, add \"keys\": [\"Enter\"].");

    Point point = field.aim(context.call());
    ActionSettler settler = context.beginAction();
    boolean typed = field.isEditor() || field.kind().equals("text") || field.kind().equals("lines");
    String wanted =
        (type.append() && typed
                ? field.call("contents", Json.object(), Field.Contents.class).value()
                : "")
            + text;
    if (typed) enter(text, wanted, settler);
    else field.run("setValue", Json.object().put("value", text));
    settler.await();

    Optional<Field.Contents> held = field.contents();
    held.ifPresent(contents -> requireKept(wanted, contents));
    String shown =
        held.map(contents ->
                secret
                        || field.isEditor()
                        || contents.value().equals(revealed)
                        || !contents.group().isEmpty()
                    ? ""
                    : " It shows " + Text.quote(contents.value(), 200) + ".")
            .orElse(" The page then removed the field.");
    step.did(
        "Typed into " + field + "." + shown,
        "Typed "
            + (secret ? "a password" : Text.quote(type.type(), 50))
            + " into "
            + field.element().name(),
        field.element().target(),
        point);
  }

  private void requireKept(String wanted, Field.Contents held) {
    if (isKept(wanted, held)) return;
    String words =
        field
            + (field.traits().secret()
                ? " kept "
                    + held.value().length()
                    + " of "
                    + Text.count(wanted.length(), "character")
                : " kept " + Text.quote(held.value(), 200) + " of " + Text.quote(wanted, 200));
    context.step().reply().add(Reply.Section.PAGE, "a field did not keep what was typed: " + words);
    throw new Failure(ErrorCode.NOT_KEPT, words + ". The page changed or refused the rest.");
  }

  /** Tries the methods of entering text in turn, until one sticks. */
  private void enter(String text, String wanted, ActionSettler settler) {
    // A code editor indents and closes brackets as it is typed in, but leaves a paste alone.
    List<Method> methods =
        field.kind().equals("code")
            ? List.of(Method.PASTE, Method.INSERT)
            : field.isEditor()
                ? List.of(Method.INSERT, Method.PASTE, Method.KEYS)
                : List.of(Method.INSERT, Method.KEYS);
    for (Method method : methods) {
      boolean appends = type.append() && method == methods.getFirst();
      String entered = appends ? text : wanted;
      // Retyping an editor's old text would lose its formatting.
      if ((method == Method.KEYS && entered.length() > MOST_KEYS)
          || (type.append() && !appends && field.isEditor())) return;
      focus(appends);
      if (field.isEditor()) {
        settler.rendered();
        // Editors keep a selection of their own, which follows their key bindings.
        engine.press(appends ? new Key("End", Key.CTRL) : new Key("a", Key.SHORTCUT));
        settler.rendered();
      }
      if (!appends && (entered.isEmpty() || method == Method.KEYS))
        engine.press(new Key("Backspace", 0));
      switch (method) {
        case PASTE -> {
          if (entered.isEmpty()
              || !field.call("paste", Json.object().put("text", entered), Boolean.class))
            engine.insert(entered);
        }
        case INSERT -> insert(entered, settler);
        case KEYS ->
            entered
                .codePoints()
                .forEach(c -> {
                  context.call().check();
                  engine.press(new Key(c == '\n' ? "Enter" : Character.toString(c), 0));
                  settler.rendered();
                });
      }
      settler.rendered();
      if (field.contents().map(held -> isKept(wanted, held)).orElse(true)) return;
    }
  }

  private void focus(boolean atEnd) {
    try {
      field.run("enter", Json.object().put("append", atEnd));
    } catch (Failure refused) {
      if (!refused.is(ErrorCode.NO_FOCUS)) throw refused;
      // A frame from another origin takes the focus only after a real click.
      Point point = field.aim(context.call());
      engine.pointer(PageEngine.Motion.PRESS, point, 0, 1, 0);
      engine.pointer(PageEngine.Motion.RELEASE, point, 0, 1, 0);
      field.run("enter", Json.object().put("append", atEnd));
    }
  }

  private void insert(String text, ActionSettler settler) {
    if (field.isEditor()) {
      List<String> lines = List.of(text.split("\n", -1));
      for (int i = 0; i < lines.size(); i++) {
        if (i > 0) {
          engine.insert("\n");
          settler.rendered();
        }
        if (!lines.get(i).isEmpty()) {
          engine.insert(lines.get(i));
          settler.rendered();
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

  private boolean isKept(String wanted, Field.Contents held) {
    String kept = held.value();
    if (kept.equals(wanted) || (!wanted.isEmpty() && held.group().equals(wanted))) return true;
    if (field.isEditor()) return Text.squeeze(kept).equals(Text.squeeze(wanted));
    if (field.traits().secret()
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
}
