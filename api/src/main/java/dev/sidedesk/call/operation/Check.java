package dev.sidedesk.call.operation;

import dev.sidedesk.base.Size;
import java.util.List;
import java.util.stream.Stream;

/** Lists what a person would see is wrong in a page. */
public record Check(
    @Doc(
            value =
                "Lists overflow, clipped text, covered controls, overlaps, broken images, invisible text, keyboard faults and serious accessibility findings in faults, at these sizes or, for true, the present one. Faults are a result, not a failure.",
            brief =
                "Lists layout and accessibility faults at sizes such as [\"390x844\"], or [\"true\"]",
            on = Kind.BROWSER)
        List<String> check)
    implements PageOperation {
  /** The viewport sizes to check at; empty for the present size. */
  public List<Size> sizes() {
    return check.stream()
        .filter(each -> !each.equalsIgnoreCase("true"))
        .flatMap(each -> Stream.of(each.split("(?<=[xX×]\\d{1,6})[ ,]+(?=\\d)", -1)))
        .map(Size::parse)
        .distinct()
        .toList();
  }

  @Override
  public String describe() {
    return "check the page";
  }

  @Override
  public void validate(Step step) {
    Step.require(sizes().size() <= 8, "\"check\" takes up to 8 sizes.");
  }

  @Override
  public boolean isRequested() {
    return check.size() > 1 || !check.getFirst().equalsIgnoreCase("false");
  }

  @Override
  public List<String> resultFields() {
    return List.of("faults", "complete");
  }

  @Override
  public double defaultTimeout() {
    return 60;
  }
}
