package dev.sidedesk.call.operation;

import java.util.List;

/** Evaluates JavaScript in a page. */
public record Script(
    @Doc(
            value =
                "Evaluates JavaScript as a console does. The last statement's value, awaited, is value.",
            brief = "JavaScript; returns the last value",
            on = Kind.BROWSER,
            secret = true)
        String script)
    implements PageOperation {
  @Override
  public String describe() {
    return "run a script";
  }

  @Override
  public List<String> resultFields() {
    return List.of("value");
  }
}
