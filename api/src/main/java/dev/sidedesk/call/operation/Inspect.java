package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;

/** Says why an element looks as it does. */
public record Inspect(
    @Doc(
            value =
                "Gives a TARGET's box, its component's source, props and state, and its styles, each with the rule that wins and those that lose.",
            brief = "TARGET: its props, state, and styles with the winning rule's file:line",
            on = Kind.BROWSER,
            looks = true)
        String inspect,
    @Doc(
            value = "The CSS properties to inspect. Default: those that the page's rules set.",
            on = Kind.BROWSER,
            looks = true,
            option = true)
        List<String> styles)
    implements PageOperation {
  @Override
  public String describe() {
    return "inspect " + Text.line(inspect, 60);
  }

  @Override
  public List<String> resultFields() {
    return List.of("output");
  }
}
