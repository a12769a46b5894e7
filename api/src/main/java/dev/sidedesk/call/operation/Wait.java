package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Waits until all of its conditions have held. */
public record Wait(
    @Doc(
            value =
                "Waits until this text is there. After terminal input, only what is printed later counts, never the echo.",
            brief = "Text to wait for",
            looks = true)
        @Nullable String waitFor,
    @Doc(value = "Waits until this text is gone.", looks = true) @Nullable String waitGone,
    @Doc(value = "Waits until this regular expression matches.", brief = "Regex", looks = true)
        @Nullable Pattern waitMatch,
    @Doc(
            value =
                "Waits until the page's address, or one that the terminal printed, contains this.",
            on = {Kind.BROWSER, Kind.TERMINAL},
            looks = true)
        @Nullable String waitUrl)
    implements PageOperation, TerminalOperation, DesktopOperation {
  private List<String> texts() {
    return Stream.<@Nullable Object>of(waitFor, waitGone, waitMatch, waitUrl)
        .filter(Objects::nonNull)
        .map(String::valueOf)
        .toList();
  }

  @Override
  public String describe() {
    return "wait for "
        + Text.quote(texts().getFirst(), 60)
        + (waitFor == null && waitGone != null ? " to go" : "");
  }

  @Override
  public void validate(Step step) {
    Step.require(
        texts().stream().noneMatch(String::isBlank), "A wait needs some text to look for.");
  }
}
