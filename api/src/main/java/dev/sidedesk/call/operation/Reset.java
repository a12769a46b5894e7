package dev.sidedesk.call.operation;

/** Empties a tab's cookies and storage. */
public record Reset(
    @Doc(
            value =
                "Empties the cookies of the tab's session and the storage of its origin, and reloads.",
            brief = "Clear cookies, storage",
            on = Kind.BROWSER)
        boolean reset)
    implements PageOperation {
  @Override
  public String describe() {
    return "empty the cookies and storage";
  }
}
