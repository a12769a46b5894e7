package dev.sidedesk.terminal;

import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.tab.StepContext;

/** Words a terminal's results: for the agent's reply, and for the person's record of steps. */
record TerminalResults(StepContext step) {
  void write(TerminalResult result) {
    Reply reply = step.reply();
    switch (result) {
      case TerminalResult.Resized(Size size) ->
          step.did("Resized to " + size + ".", "Resized to " + size);
      case TerminalResult.Typed(String text, boolean hidden) ->
          step.did(
              "Typed into " + step.tabId() + ".",
              hidden ? "Typed at a hidden prompt" : "Typed " + Text.line(text, 80));
      case TerminalResult.Pressed(Keys keys, boolean hidden) ->
          step.did(keys.pastTense(hidden) + ".", keys.pastTense(hidden));
      case TerminalResult.Ran(String line, Integer code) -> {
        boolean failed = code != null && code != 0;
        step.did(
            code == null ? "The command is still running." : "Exit code " + code + ".",
            "Ran " + Text.line(line, 80) + (failed ? " (exit " + code + ")" : ""));
        if (failed) step.noteFault();
      }
      case TerminalResult.EnteredShell(String line, String shell) ->
          step.did(
              "A new "
                  + shell
                  + " is at its prompt, and \"run\" goes on there. There is no exit code until it ends.",
              "Ran " + Text.line(line, 80));
      case TerminalResult.Saw(String wanted, boolean isPattern, boolean old) ->
          reply.say(
              "Saw "
                  + quoted(wanted, isPattern)
                  + (old
                      ? ", but it was there before this call, so it may be an old line. To wait for a new one, clear the screen or wait in the call that sends the input."
                      : "."));
      case TerminalResult.Gone(String text) ->
          reply.say(Text.quote(text, 200) + " is not on the screen.");
      case TerminalResult.Lines lines ->
          reply.say(range(lines)).output(lines.text()).fields().put("value", lines.text());
      case TerminalResult.MatchingLines found ->
          reply
              .say(
                  Text.quote(found.wanted(), 100)
                      + " is in "
                      + (found.count() == 0 ? "none" : found.count())
                      + " of "
                      + Text.count(found.total(), "line")
                      + (found.count() > found.shown()
                          ? "; these are the last " + found.shown() + "."
                          : "."))
              .snapshot(found.lines());
    }
  }

  static String quoted(String wanted, boolean isPattern) {
    return (isPattern ? "a match of " : "") + Text.quote(wanted, 200);
  }

  private static String range(TerminalResult.Lines lines) {
    return "Lines %d to %d of %d."
            .formatted(Math.min(lines.to(), lines.from() + 1), lines.to(), lines.total())
        + (lines.from() > 0 && lines.newest()
            ? " For earlier ones, read with \"offset\": 0 and on."
            : "")
        + (lines.to() < lines.total() ? " Go on with \"offset\": " + lines.to() + "." : "")
        + (lines.truncated() ? " Older lines are gone." : "");
  }
}
