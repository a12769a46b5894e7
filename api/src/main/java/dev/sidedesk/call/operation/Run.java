package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;

/** Runs a command at a shell's prompt. */
public record Run(
    @Doc(
            value =
                "Enters a command at the shell's prompt, waits for its end, and returns output and exit_code.",
            brief = "Terminal: runs a command at the prompt; returns output and exit code",
            on = Kind.TERMINAL,
            secret = true)
        String run)
    implements TerminalOperation {
  @Override
  public String describe() {
    return "run " + Text.line(run, 60);
  }

  @Override
  public void validate(Step step) {
    Step.require(
        !step.has(Input.class), "Give \"run\" or \"input\" in a step, not both. Use \"steps\".");
    Step.require(
        !step.has(Keys.class),
        "Give \"run\" and \"keys\" in separate steps, as in \"steps\": [{\"keys\": [\"Ctrl+C\"]}, {\"run\": \"…\"}].");
    Step.require(!run.isBlank(), "\"run\" needs a command.");
  }

  @Override
  public List<String> resultFields() {
    return List.of("output", "exit_code");
  }

  @Override
  public double defaultTimeout() {
    return StepSettings.LONG_SECONDS;
  }
}
