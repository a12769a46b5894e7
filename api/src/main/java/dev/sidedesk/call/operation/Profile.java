package dev.sidedesk.call.operation;

import java.util.List;

/** Measures the rest of its step. */
public record Profile(
    @Doc(
            value =
                "Says where the step's time went: functions at FILE:LINE, the slowest requests, layout, React's re-renders with their causes and, on a load, LCP and CLS.",
            brief = "Say where this step's time went",
            on = Kind.BROWSER,
            looks = true)
        boolean profile)
    implements PageOperation {
  @Override
  public String describe() {
    return "profile the page";
  }

  @Override
  public List<String> resultFields() {
    return List.of("profile");
  }
}
