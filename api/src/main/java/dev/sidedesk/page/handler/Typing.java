package dev.sidedesk.page.handler;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.record.history.Effect;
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

  public PageResult type() {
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
    Spot spot = new Spot(point, field.element());
    if (field.kind() == Field.Kind.SLIDER) {
      new Sliding(context, field, settler).moveTo(text);
      return new PageResult.SliderMoved(spot, type.type().strip());
    }
    PageResult.Entry entry =
        switch (field.kind()) {
          case DATE, COLOR -> {
            context.input().change(field, "setValue", Json.object().put("value", text));
            yield readBack(text, revealed, settler, false);
          }
          case TERMINAL -> {
            clickInto(point, settler);
            new TextEntry(context, field, settler).send(text);
            settler.await();
            if (field.isEchoed(text.strip().lines().findFirst().orElse("")))
              step.allowRecording(type.type());
            else if (!secret) step.observe(new Effect.Withheld(type.type()));
            yield PageResult.Entry.of(PageResult.Readback.CONSUMED);
          }
          default -> enter(text, revealed, point, settler);
        };
    return new PageResult.Typed(
        spot, context.call().mayRecord(type.type()) ? type.type() : null, secret, entry);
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

  private PageResult.Entry enter(String text, String revealed, Point point, ActionSettler settler) {
    String before = field.call("contents", Json.object(), Field.Contents.class).value();
    String wanted = type.append() ? before + text : text;
    int requests = context.page().traffic().count();
    clickInto(point, settler);
    if (field.isEditor()) {
      EditorEntry editor = new EditorEntry(context, field, settler);
      editor.enter(text, type.append(), before);
      return editor.verify(text, wanted);
    }
    TextEntry.Outcome outcome =
        new TextEntry(context, field, settler).enter(text, wanted, type.append(), before);
    if (outcome != TextEntry.Outcome.CONSUMED)
      return readBack(wanted, revealed, settler, outcome == TextEntry.Outcome.CUT_SHORT);
    settler.await();
    Optional<Field.Contents> held = field.contents();
    boolean taken =
        held.filter(Field.Contents::invalid).isEmpty()
            && (field.isEchoed(text) || context.page().traffic().count() > requests);
    return taken
        ? PageResult.Entry.of(PageResult.Readback.CONSUMED)
        : readBack(wanted, revealed, settler, false);
  }

  private PageResult.Entry readBack(
      String wanted, String revealed, ActionSettler settler, boolean cutShort) {
    settler.await();
    if (!(field.contents().orElse(null) instanceof Field.Contents held)) {
      Optional<Field.Contents> last = field.lastContents();
      if (last.map(each -> !KeptText.isKept(field, wanted, each)).orElse(cutShort))
        throw KeptText.removed(context, field, wanted, last.map(Field.Contents::text));
      return PageResult.Entry.of(PageResult.Readback.FIELD_REMOVED);
    }
    if (!KeptText.isKept(field, wanted, held)) throw KeptText.failure(context, field, wanted, held);
    boolean plain =
        field.traits().secret() || held.value().equals(revealed) || !held.group().isEmpty();
    return plain
        ? PageResult.Entry.of(PageResult.Readback.KEPT)
        : new PageResult.Entry(PageResult.Readback.REFORMATTED, held.value());
  }
}
