package dev.sidedesk.terminal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.keeper.Pty;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.secret.Secrets;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Printer;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.screen.Emulator;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A terminal as the agent drives it and as the person types into it. */
public final class TerminalTab extends Tab implements Printer {
  static final Size DEFAULT_SIZE = new Size(120, 32);
  private static final Size SMALLEST = new Size(10, 2);
  private static final Size LARGEST = new Size(500, 200);

  private final Session session;
  private final String command;
  private final boolean marksPrompts;
  private volatile boolean sizeIsSet;

  // Calls on a tab run one at a time, so these need no lock.
  private long lastReply;
  private List<String> lastTyped = List.of();
  private @Nullable Echo echo;
  private boolean hasOwnText;

  TerminalTab(String id, Project project, Pty pty, JsonNode label, Size size, boolean fresh) {
    super(id, Kind.TERMINAL, project);
    command = label.path("command").asText();
    marksPrompts = label.path("marks").asBoolean();
    sizeIsSet = label.path("sized").asBoolean();
    session = new Session(pty, size, label.path("nonce").asText(), fresh, project::changed);
    if (!fresh) {
      session.awaitReplay();
      lastReply = session.printed();
    }
  }

  static Size size(String text) {
    return Size.parse(text).within(SMALLEST, LARGEST, "A terminal's size, in columns by rows,");
  }

  public Session session() {
    return session;
  }

  @Override
  protected String ownTitle() {
    return session.title().isBlank() ? command : session.title();
  }

  @Override
  public String detail() {
    return command;
  }

  @Override
  protected boolean isWorking() {
    return session.runsCommand() && !session.hasEnded();
  }

  /** Whether closing the tab would end something other than an idle shell. */
  public boolean hasRunningProgram() {
    return !session.hasEnded() && (!marksPrompts || session.runsCommand());
  }

  @Override
  public OptionalInt exitCode() {
    Integer code = session.exitCode();
    return code == null ? OptionalInt.empty() : OptionalInt.of(code);
  }

  @Override
  protected void release() {
    session.pty().close();
  }

  @Override
  public ObjectNode saved() {
    return Json.object();
  }

  /** Lets a new program show its first screen. */
  void awaitStart(Step step, Call call) {
    boolean types = step.input() != null || !step.keys().isEmpty() || !step.steps().isEmpty();
    if (marksPrompts) {
      session
          .changed()
          .await(
              call,
              Deadline.in(5),
              () -> session.hasEnded() || session.state() == Prompts.State.WAITING);
      session.settle(call, 0, 15, 0.3);
    } else if (types || !step.waits()) {
      session.settle(call, 0, 60, types ? 1 : 0.5);
    }
  }

  @Override
  public void begin(Call call) {
    echo = null;
    hasOwnText = false;
  }

  @Override
  public void perform(Step step, Call call) {
    if (step.size() != null) resize(size(step.size()), call);
    boolean types = step.input() != null || step.run() != null || !step.keys().isEmpty();
    if (types && session.hasEnded())
      throw new Failure(
          ErrorCode.EXITED,
          "The program in "
              + id()
              + " has ended, so nothing was typed. Open another terminal. To restart a server in one tab, open a shell and start it with \"run\" and \"wait_for\".");
    if (step.run() != null) {
      run(step, step.run(), call);
    } else {
      type(step, call);
      OutputWait.all(
          step,
          session,
          requireNonNullElse(echo, Echo.none(lastReply, lastTyped)),
          session::hasEnded,
          call);
      // The rest of the line that matched, and the next prompt, are usually a moment behind.
      if (step.waits()) session.finishLine(call);
      else if (types && echo != null) session.settle(call, echo.from(), 40, 0.5);
    }
    if (step.reads() && step.readTarget() != null)
      throw new Failure(
          ErrorCode.WRONG_KIND, "A terminal has no targets. Use \"read\": true, or \"find\".");
    if (step.reads()) scrollback().read(step.offset(), call.reply());
    if (step.find() != null) scrollback().find(step.find(), call.reply());
    hasOwnText |= step.reads() || step.find() != null;
  }

  private Scrollback scrollback() {
    return session.locked(emulator -> new Scrollback(emulator.screen()));
  }

  private void type(Step step, Call call) {
    if (step.input() != null) {
      boolean secret =
          session.state() != Prompts.State.WAITING && session.pty().mode() == Pty.BY_LINES;
      if (secret) project().keepOffRecord(step.input().strip());
      echo =
          Typist.input(session, Secrets.of(call.caller().env()).reveal(step.input(), null), call);
      lastTyped = echo.typed();
      did(
          call,
          "Typed into " + id() + ".",
          secret ? "Typed at a hidden prompt" : "Typed " + Text.line(step.input(), 80),
          null);
    }
    if (step.keys().isEmpty()) return;
    List<Key> keys = step.keys().stream().map(Key::parse).toList();
    String letters =
        Text.squeeze(
            keys.stream()
                .filter(key -> key.isCharacter() && key.modifiers() == 0)
                .map(Key::name)
                .collect(Collectors.joining()));
    if (step.input() == null)
      echo =
          Typist.mark(
              session,
              letters.length() > 1 ? List.of(letters) : List.of(),
              keys.getFirst().name().equals("Enter") && session.state() == Prompts.State.WAITING);
    Typist.keys(session, keys, step.input() != null, call);
    String pressed =
        "Pressed "
            + Text.line(keys.stream().map(Key::toString).collect(Collectors.joining(" ")), 200);
    did(call, pressed + ".", pressed, null);
  }

  private void run(Step step, String text, Call call) {
    if (!marksPrompts)
      throw new Failure(
          ErrorCode.NO_PROMPT,
          id()
              + " runs "
              + Text.quote(command, 80)
              + ", and \"run\" needs the prompt of bash, zsh or fish. Use \"input\" with \"wait_for\", or open a terminal with \"command\": \"bash\".");

    ShellCommand run =
        new ShellCommand(session, Secrets.of(call.caller().env()).reveal(text, null), call);
    echo = run.echo();
    lastTyped = run.echo().typed();
    hasOwnText = true;
    Deadline deadline = call.deadline(step, Call.LONG_SECONDS);
    Integer code;
    try {
      // With a wait the command may be a server, which is not expected to end.
      if (step.waits()) OutputWait.all(step, session, run.echo(), run::isOver, call);
      session.changed().await(call, step.waits() ? Deadline.in(0.05) : deadline, run::isOver);
      if (run.isOver())
        session
            .changed()
            .await(
                call,
                Deadline.in(0.2),
                () -> session.hasEnded() || session.state() != Prompts.State.DONE);
    } finally {
      code = run.report(call);
    }
    if (code == null && !step.waits()) {
      throw new Failure(
          ErrorCode.TIMEOUT,
          "The command is still running after "
              + deadline
              + ". Wait for it with \"wait_for\", or stop it with \"keys\": [\"Ctrl+C\"].");
    }
    did(
        call,
        code == null ? "The command is still running." : "Exit code " + code + ".",
        "Ran " + Text.line(text, 80) + (code == null || code == 0 ? "" : " (exit " + code + ")"),
        null);
  }

  private void resize(Size size, Call call) {
    sizeIsSet = true;
    if (size.equals(size())) return;
    long before = session.printed();
    session.pty().resize(size);
    if (!session.changed().await(call, Deadline.in(3), () -> size.equals(size())))
      throw new Failure(ErrorCode.NO_EFFECT, id() + " did not take the size " + size + ".");
    session.settle(call, before, 30, 0.15);
    did(call, "Resized to " + size + ".", "Resized to " + size, null);
  }

  private Size size() {
    return session.locked(
        emulator -> new Size(emulator.screen().width(), emulator.screen().height()));
  }

  @Override
  public void finish(Call call) {
    Integer code = session.exitCode();
    String printed = session.locked(emulator -> emulator.transcript().since(lastReply));
    lastReply = session.printed();
    List<String> addresses =
        Links.ADDRESS
            .matcher(printed)
            .results()
            .map(MatchResult::group)
            .distinct()
            .filter(address -> lastTyped.stream().noneMatch(typed -> typed.contains(address)))
            .limit(8)
            .toList();
    if (!addresses.isEmpty())
      call.reply()
          .say("It printed: " + String.join(" ", addresses))
          .fields()
          .set("urls", Json.array(addresses));
    if (code != null) {
      call.reply()
          .say(
              code == Pty.LOST
                  ? "The program was lost: the process that held it died."
                  : "The program exited with code " + code + ".")
          .fields()
          .put("exit_code", code);
    }
    String wanted = requireNonNullElse(call.whole().snapshot(), "");
    if (wanted.equals("none") || call.reply().fields().has("snapshot")) return;
    String screen = session.locked(Emulator::frame).text();
    if (hasOwnText && !wanted.equals("full")) call.reply().fields().put("snapshot", screen);
    else if (screen.isEmpty())
      call.reply().say("The screen of " + id() + " is empty.").snapshot(screen);
    else call.reply().snapshot(screen);
  }

  @Override
  public void screenshot(Action.Screenshot action, Call call) {
    begin(call);
    call.reply().say(id() + " is a terminal, so this is its screen as text.");
    finish(call);
  }

  @Override
  public String printedSince(long nanos) {
    return session
        .locked(emulator -> emulator.transcript().since(emulator.transcript().offsetAt(nanos)))
        .strip();
  }

  /**
   * Sends the person's keys or paste. What the agent is told of it is read off the screen, so a
   * hidden prompt stays hidden.
   */
  public void personTyped(String bytes) {
    if (bytes.isEmpty() || session.hasEnded()) return;
    session.change(emulator -> {
      if (emulator.screen().isAlternate()) {
        project().personDid(this, () -> "typed in a full-screen program");
      } else if (bytes.equals("\003")) {
        project().personDid(this, () -> "pressed Ctrl+C");
      } else if (bytes.endsWith("\r")) {
        AtomicReference<String> words = new AtomicReference<>("pressed Enter");
        emulator.beforeNextLineFeed(
            () -> words.set("entered " + Text.quote(emulator.screen().cursorParagraph(), 200)));
        project().personDid(this, words::get);
      }
    });
    session.type(bytes);
  }

  /** Sends a mouse or focus report. */
  public void report(byte[] bytes) {
    session.pty().type(bytes);
  }

  /** Follows the size of a view, unless an agent set one. */
  public void fitView(int columns, int rows) {
    Size size =
        new Size(
            Math.clamp(columns, SMALLEST.width(), LARGEST.width()),
            Math.clamp(rows, SMALLEST.height(), LARGEST.height()));
    if (!sizeIsSet && !size.equals(size())) session.pty().resize(size);
  }
}
