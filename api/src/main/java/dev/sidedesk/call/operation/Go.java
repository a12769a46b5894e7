package dev.sidedesk.call.operation;

/** Goes back, goes forward or reloads. */
public record Go(
    @Doc(
            value = "Goes through the tab's history.",
            choices = {"back", "forward", "reload"},
            on = Kind.BROWSER)
        String go)
    implements PageOperation {
  public static final Go RELOAD = new Go("reload");

  public boolean reloads() {
    return go.equals("reload");
  }

  @Override
  public String describe() {
    return reloads() ? "reload" : "go " + go;
  }

  @Override
  public void validate(Step step) {
    Step.require(!step.has(Navigate.class), "Give \"url\" or \"go\", not both.");
  }
}
