package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;

/** Lists the lines that hold some text. */
public record Find(
    @Doc(
            value =
                "Returns only the outline or scrollback lines that contain this text, with their context. With log, it filters that.",
            brief = "Only the lines with this text",
            looks = true)
        String find)
    implements PageOperation, TerminalOperation, DesktopOperation {
  @Override
  public String describe() {
    return "find " + Text.quote(find, 60);
  }

  @Override
  public void validate(Step step) {
    Step.require(!find.isBlank(), "\"find\" needs some text to look for.");
  }

  @Override
  public List<String> resultFields() {
    return List.of("snapshot");
  }
}
