package dev.sidedesk.call.operation;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types text into a field, or at a desktop's cursor. */
public record Type(
    @Doc(
            value =
                "Replaces the text of the field in into (default: the focused one), and checks that it stuck. Dates and times may be in any everyday spelling. {{secret:NAME}} stands for a saved secret. On a desktop it types at the cursor.",
            brief = "Replaces a field's text",
            on = {Kind.BROWSER, Kind.DESKTOP},
            secret = true)
        String type,
    @Doc(
            value = "The TARGET of type, select or upload.",
            brief = "TARGET of type, select, upload",
            on = Kind.BROWSER,
            option = true)
        @Nullable String into,
    @Doc(
            value = "Adds to the field's text instead of replacing it.",
            on = Kind.BROWSER,
            option = true)
        boolean append)
    implements PageOperation, DesktopOperation {
  @Override
  public String describe() {
    return into == null ? "type" : "type into " + Operation.nameOf(into);
  }

  @Override
  public void validate(Step step) {
    requireOneUserOfInto(step);
  }

  static void requireOneUserOfInto(Step step) {
    Step.require(
        Stream.of(Type.class, Select.class, Upload.class).filter(step::has).count() == 1,
        "Give one of \"type\", \"select\" and \"upload\" in a step. Use \"steps\" for more.");
  }
}
