package dev.sidedesk.terminal;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.terminal.shell.Prompts;

/**
 * A line that the person had begun at a prompt. An agent's command clears it, and it is typed again
 * afterwards.
 */
final class HalfTypedLine {
  private final TerminalSession session;
  private final String withPrompt;
  private String text = "";

  /** Looks at the prompt, before it is cleared. */
  HalfTypedLine(TerminalSession session) {
    this.session = session;
    withPrompt =
        session.personHasLine() && session.state() == Prompts.ShellState.WAITING ? paragraph() : "";
  }

  private String paragraph() {
    return session.locked(emulator -> emulator.screen().cursorParagraph()).stripTrailing();
  }

  /**
   * Takes the line to be what the cleared prompt has lost. The shell may take a moment to draw
   * that.
   */
  void noteCleared(Deadline deadline) {
    if (withPrompt.isEmpty()) return;
    deadline
        .inner(0.3)
        .poll(
            5,
            () -> {
              String prompt = paragraph();
              if (!prompt.isEmpty() && withPrompt.startsWith(prompt) && session.quietMillis() > 20)
                text = withPrompt.substring(prompt.length()).strip();
              return !text.isEmpty();
            });
    session.setPersonHasLine(false);
  }

  /** Types it again, without Enter, if the prompt is back and the person has not begun another. */
  void putBack(Deadline deadline) {
    if (text.isEmpty() || text.chars().anyMatch(Character::isISOControl)) return;
    boolean waiting =
        session
            .changed()
            .await(deadline.inner(0.5), () -> session.state() == Prompts.ShellState.WAITING);
    if (!waiting || session.personHasLine()) return;
    session.type(session.locked(emulator -> KeyEncoder.paste(text, emulator.screen().modes())));
    session.setPersonHasLine(true);
  }
}
