package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;

/** Starts a program on a desktop. */
public record Launch(
    @Doc(
            value =
                "Starts a program on the desktop, as a shell line, and waits for its window. \"terminal\" stands for any terminal.",
            brief = "Desktop: command",
            on = Kind.DESKTOP)
        String launch)
    implements DesktopOperation {
  /** Stands for whichever terminal program a desktop has. */
  public static final String ANY_TERMINAL = "terminal";

  @Override
  public String describe() {
    return "launch " + Text.line(launch, 60);
  }

  @Override
  public void validate(Step step) {
    Step.require(!launch.isBlank(), "\"launch\" needs a command.");
  }

  @Override
  public List<Need> needs() {
    return launch.strip().equals(ANY_TERMINAL) ? List.of() : List.of(new Need.ProgramLine(launch));
  }
}
