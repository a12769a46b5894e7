package dev.sidedesk.page.handler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Select;
import java.util.List;

/** Picks options in a list, and reads the list back. */
public record Selecting(PageContext context) {
  private record Labels(List<String> labels) {}

  public PageResult select(Select select) {
    Field field = Field.find(context, select.into(), false);
    Point point = field.aim(context.step());
    String chosen;
    PageResult.Readback readback = PageResult.Readback.KEPT;
    if (field.kind() == Field.Kind.SELECT && !field.traits().drawnByWidget()) {
      chosen = pickNatively(field, select.select());
    } else {
      List<String> wanted =
          field.kind() == Field.Kind.SELECT
              ? field.call("optionLabels", options(select.select()), Labels.class).labels()
              : select.select();
      CustomList list = new CustomList(context, field);
      chosen = String.join(", ", wanted.stream().map(list::pick).toList());
      readback = list.readback();
    }
    return new PageResult.Chose(new Spot(point, field.element()), chosen, readback);
  }

  private static ObjectNode options(List<String> options) {
    return Json.object().set("options", Json.array(options));
  }

  private String pickNatively(Field field, List<String> options) {
    ActionSettler settler = context.beginAction();
    String chosen = context.input().change(field, "choose", options(options)).asText();
    settler.await();
    String shown = field.contents().map(Field.Contents::value).orElse(chosen);
    if (!shown.equals(chosen))
      throw new Failure(
          ErrorCode.NOT_KEPT, "The page put " + field + " back to " + Text.quote(shown, 100) + ".");
    return chosen;
  }
}
