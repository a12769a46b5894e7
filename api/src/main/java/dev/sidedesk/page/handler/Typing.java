package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.tab.StepContext;
import java.util.Optional;

/**
 * The {@code type} operation: chooses how a field takes its value, and reads it back before calling
 * that done.
 */
public final class Typing {
  private final PageContext context;
  private final Type type;
  private final Field field;

  public Typing(PageContext context, Type type) {
    this.context = context;
    this.type = type;
    field = Field.find(context, type.into(), false);
  }

  public void type() {
    refuseUnfit();
    StepContext step = context.step();
    boolean secret = field.traits().secret();
    String revealed = step.reveal(type.type(), field.traits().host());
    if (secret) step.hidePassword(revealed);
    String text =
        field.kind() == Field.Kind.DATE
            ? Dates.normalise(field.traits().type(), revealed)
            : revealed.replace("\r\n", "\n");
    // A terminal in a page may be asking for a password.
    if (!secret && field.kind() != Field.Kind.TERMINAL) step.allowRecording(type.type());
    if (field.kind() == Field.Kind.TEXT && text.contains("\n"))
      throw new Failure(
          ErrorCode.BAD_TARGET, field + " holds one line. To submit, add \"keys\": [\"Enter\"].");

    Point point = field.aim(context.step());
    ActionSettler settler = context.beginAction();
    String report =
        switch (field.kind()) {
          case SLIDER -> new Sliding(context, field, settler).moveTo(text);
          case DATE, COLOR -> {
            context.input().change(field, "setValue", Json.object().put("value", text));
            yield readBack(text, revealed, settler);
          }
          case TERMINAL -> {
            clickInto(point, settler);
            new TextEntry(context, field, settler).send(text);
            settler.await();
            if (field.isEchoed(text.strip().lines().findFirst().orElse("")))
              step.allowRecording(type.type());
            yield sent();
          }
          default -> enter(text, revealed, point, settler);
        };
    step.did(
        report,
        "Typed "
            + (secret
                ? "a password"
                : context.call().mayRecord(type.type()) ? Text.quote(type.type(), 50) : "text")
            + " into "
            + field.element().name(),
        field.element().target(),
        point);
  }

  private void refuseUnfit() {
    String instead =
        switch (field.kind()) {
          case SELECT -> "\"select\"";
          case FILE -> "\"upload\"";
          case OTHER -> "\"click\" or \"keys\"";
          default -> null;
        };
    if (instead != null)
      throw new Failure(ErrorCode.BAD_TARGET, field + " takes no text. Use " + instead + ".");
    if (field.traits().readOnly()) throw new Failure(ErrorCode.DISABLED, field + " is read-only.");
  }

  /**
   * A click on a list that is open would shut it, and one on the focused field would serve nothing.
   */
  private void clickInto(Point point, ActionSettler settler) {
    if (type.into() == null || field.traits().open()) {
      new Pointer(context).focus(field);
      return;
    }
    new Pointer(context).clickInto(point);
    settler.rendered();
  }

  private String sent() {
    return "Sent the text to "
        + field
        + ". It consumes its input, so that cannot be read back: check the effect.";
  }

  private String enter(String text, String revealed, Point point, ActionSettler settler) {
    String before = field.call("contents", Json.object(), Field.Contents.class).value();
    String wanted = type.append() ? before + text : text;
    int requests = context.page().traffic().count();
    clickInto(point, settler);
    if (field.isEditor()) {
      EditorEntry editor = new EditorEntry(context, field, settler);
      editor.enter(text, type.append(), before);
      return "Typed into " + field + "." + editor.verify(text, wanted);
    }
    boolean consumes =
        new TextEntry(context, field, settler).enter(text, wanted, type.append(), before);
    if (!consumes) return readBack(wanted, revealed, settler);
    settler.await();
    Optional<Field.Contents> held = field.contents();
    boolean taken =
        held.filter(Field.Contents::invalid).isEmpty()
            && (field.isEchoed(text) || context.page().traffic().count() > requests);
    return taken ? sent() : readBack(wanted, revealed, settler);
  }

  private String readBack(String wanted, String revealed, ActionSettler settler) {
    settler.await();
    if (!(field.contents().orElse(null) instanceof Field.Contents held))
      return "Typed into " + field + ". The page then removed the field.";
    if (!KeptText.isKept(field, wanted, held))
      throw KeptText.failure(
          context, field, wanted, held.group().isEmpty() ? held.value() : held.group());
    boolean plain =
        field.traits().secret() || held.value().equals(revealed) || !held.group().isEmpty();
    return "Typed into "
        + field
        + "."
        + (plain ? "" : " It shows " + Text.quote(held.value(), 200) + ".");
  }
}
