package dev.sidedesk.call.operation;

import java.util.List;

/** Lists a page's console or requests. */
public record ReadLog(
    @Doc(
            value =
                "Lists recent console or network entries, or gives one request's headers and body, or a stream's messages, by its id.",
            brief = "console, network, or a request's id",
            on = Kind.BROWSER,
            looks = true)
        String log)
    implements PageOperation {
  @Override
  public String describe() {
    return "read the log";
  }

  @Override
  public List<String> resultFields() {
    return List.of("output");
  }
}
