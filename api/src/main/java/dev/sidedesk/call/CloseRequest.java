package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code close} action. */
@Doc(
    value = "Closes tabs. A terminal's processes end with it.",
    example = "{\"action\":\"close\",\"tabs\":[\"w1\",\"t1\"]}")
public record CloseRequest(
    @Doc(Request.TAB) @Nullable String tab, @Doc("Several tabs' ids.") List<String> tabs)
    implements Request {
  /** The ids from both fields. */
  public List<String> ids() {
    return Stream.concat(Stream.ofNullable(tab), tabs.stream()).distinct().toList();
  }

  @Override
  public boolean onlyLooks() {
    return false;
  }

  @Override
  public void validate() {
    Step.require(!ids().isEmpty(), "close needs \"tab\" or \"tabs\".");
  }
}
