package dev.sidedesk.page.operation;

import dev.sidedesk.operation.Select;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Text;
import java.util.List;

/** Picks options in a list, and reads the list back. */
public record Selecting(PageContext context) {
  public void select(Select select) {
    Field field = Field.find(context, select.into(), false);
    Point point = field.aim(context.call());
    String chosen = String.join(", ", select.select());
    if (field.kind().equals("select")) chosen = pickNatively(field, select.select());
    else select.select().forEach(option -> pickFromPopup(field, option));
    context
        .step()
        .did(
            "Chose " + Text.quote(chosen, 200) + " in " + field + ".",
            "Chose " + Text.line(chosen, 50) + " in " + field.element().name(),
            field.element().target(),
            point);
  }

  private String pickNatively(Field field, List<String> options) {
    ActionSettler settler = context.beginAction();
    String chosen =
        field.call("choose", Json.object().set("options", Json.array(options)), String.class);
    settler.await();
    String shown = field.contents().map(Field.Contents::value).orElse(chosen);
    if (!shown.equals(chosen))
      throw new Failure(
          ErrorCode.NOT_KEPT, "The page put " + field + " back to " + Text.quote(shown, 100) + ".");
    return chosen;
  }

  /**
   * Picks in a list of the page's own making: opens it unless the option shows already, and clicks
   * that.
   */
  private void pickFromPopup(Field field, String option) {
    Pointer pointer = new Pointer(context);
    String target = "option " + Text.quote(option, 1000);
    if (!context.targets().exists(target)) pointer.clickQuietly(field.element().ref());
    pointer.clickQuietly(target);
  }
}
