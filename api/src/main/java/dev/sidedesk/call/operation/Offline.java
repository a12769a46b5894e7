package dev.sidedesk.call.operation;

/** Cuts a page off from the network, or connects it again. */
public record Offline(
    @Doc(
            value =
                "true cuts the tab off: its requests fail and navigator.onLine is false, until false connects it again.",
            on = Kind.BROWSER)
        Boolean offline)
    implements PageOperation {
  @Override
  public String describe() {
    return offline ? "go offline" : "go online";
  }
}
