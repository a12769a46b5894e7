package dev.sidedesk.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.keeper.TtyState;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.terminal.screen.Modes;
import dev.sidedesk.terminal.screen.Screen;
import dev.sidedesk.terminal.shell.Prompts;
import java.util.List;
import java.util.Optional;

/** Sends an agent's text and keys as a person's would arrive, and notes where the answer begins. */
final class Typist {
  /** Some prompts take an Enter that comes sooner after text as part of a paste. */
  private static final long ENTER_PAUSE_MILLIS = 160;

  private static final int PASTE_CHARACTERS = 1000;

  private Typist() {}

  static Echo input(TerminalSession session, String input, Call call) {
    String text = input.replace("\r\n", "\n").replace('\r', '\n');
    boolean enter = text.endsWith("\n");
    String body = enter ? text.substring(0, text.length() - 1) : text;
    List<String> typed = body.lines().map(Text::squeeze).filter(line -> !line.isEmpty()).toList();
    boolean atPrompt = session.state() == Prompts.ShellState.WAITING;
    Optional<TtyState> tty =
        atPrompt || body.isEmpty() ? Optional.empty() : session.ttyState(false);
    boolean byLines = tty.filter(TtyState::canonical).isPresent();
    boolean silent = byLines && !tty.get().echo();
    Echo before = mark(session, silent ? List.of() : typed, false);
    String bytes = session.locked(emulator -> encode(body, emulator.screen(), atPrompt, byLines));
    if (!enter || body.isEmpty() || atPrompt || byLines) {
      session.type(bytes + (enter ? "\r" : ""));
      // A shell's line editor may draw the line in pieces, but prints nothing else before the line
      // break.
      return atPrompt && enter && !body.contains("\n")
          ? new Echo(before.from(), typed, true, before.screen())
          : before;
    }
    session.type(bytes);
    call.deadline().sleep(ENTER_PAUSE_MILLIS);
    if (bytes.length() > PASTE_CHARACTERS) session.settle(call, -1, 60, 2);
    boolean echoed =
        typed.size() == 1
            && session.locked(emulator ->
                Text.squeeze(emulator.screen().cursorParagraph()).contains(typed.getFirst())
                    && emulator.transcript().end() > before.from());
    Echo answer = echoed ? mark(session, typed, true) : before;
    session.type("\r");
    return answer;
  }

  static Echo mark(TerminalSession session, List<String> typed, boolean skipsLine) {
    return session.locked(emulator ->
        new Echo(emulator.transcript().end(), typed, skipsLine, emulator.frame().paragraphs()));
  }

  private static String encode(String body, Screen screen, boolean atPrompt, boolean byLines) {
    boolean plainText = body.chars().noneMatch(c -> c < ' ' && c != '\n' && c != '\t');
    // At a shell's prompt and in a full-screen program, each line break of a short text is an Enter
    // that acts.
    boolean bulk =
        body.length() >= PASTE_CHARACTERS
            || (body.contains("\n") && !atPrompt && !screen.isAlternate());
    if (bulk && plainText && screen.modes().has(Modes.BRACKETED_PASTE) && !byLines)
      return KeyEncoder.paste(body, screen.modes());
    // The kernel drops what does not fit its line, 1,024 bytes on macOS. End-of-file hands over a
    // part and adds nothing.
    boolean overflows =
        byLines
            && body.lines()
                .anyMatch(line -> line.getBytes(UTF_8).length > (Address.MAC ? 1000 : 4000));
    return (overflows ? body.replaceAll("([^\n\004]{250})(?=[^\n\004])", "$1\004") : body)
        .replace('\n', '\r');
  }

  static void keys(TerminalSession session, List<Key> keys, boolean followsText, Call call) {
    boolean afterText = followsText;
    for (int i = 0; i < keys.size(); i++) {
      Key key = keys.get(i);
      String bytes = session.locked(emulator -> KeyEncoder.encode(key, emulator.screen().modes()));
      if (bytes.isEmpty())
        throw new Failure(ErrorCode.NO_EFFECT, key + " alone sends nothing to a terminal.");
      if (bytes.equals("\r") && afterText && session.state() != Prompts.ShellState.WAITING)
        call.deadline().sleep(ENTER_PAUSE_MILLIS);
      session.type(bytes);
      afterText = key.isCharacter();
      // Or the program would read Escape and the next key as one.
      if (bytes.equals("\033") && i < keys.size() - 1) call.deadline().sleep(120);
    }
  }
}
