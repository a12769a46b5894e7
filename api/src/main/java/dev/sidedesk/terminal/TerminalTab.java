package dev.sidedesk.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Input;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.LastSeen;
import dev.sidedesk.tab.Printer;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabDriver;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.keeper.Pty;
import dev.sidedesk.terminal.screen.Modes;
import dev.sidedesk.terminal.screen.Screen;
import dev.sidedesk.terminal.shell.PromptWait;
import dev.sidedesk.terminal.shell.Prompts;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;

/** A terminal as the agent drives it and as the person types into it. */
public final class TerminalTab extends Tab implements Printer {
  static final Size DEFAULT_SIZE = new Size(120, 32);
  private static final Size SMALLEST = new Size(10, 2);
  private static final Size LARGEST = new Size(500, 200);

  private final TerminalSession session;
  private final String command;
  private final boolean marksPrompts;
  private final OccupantWatch watch;
  private volatile String earlier;

  /** The person's last keys, unless an agent has acted since. */
  private volatile String personsKeys = "";

  private final LastSeen<Long> offsets = new LastSeen<>();

  /** Where the transcript ended once an earlier desk's output had been replayed. */
  private final long replayed;

  TerminalTab(
      String id, TabOwner owner, Pty pty, JsonNode label, Size size, Path scripts, boolean fresh) {
    super(id, Kind.TERMINAL, owner);
    command = label.path("command").asText();
    marksPrompts = label.path("marks").asBoolean();

    session =
        new TerminalSession(
            pty,
            size,
            label.path("nonce").asText(),
            scripts,
            fresh,
            owner::changed,
            this::askAttention);
    watch =
        new OccupantWatch(
            session, Path.of(label.path("folder").asText(owner.root().toString())), owner::save);
    earlier = label.path("earlier").asText();
    if (label.path("sized").asBoolean()) session.fixSize();
    if (!fresh) session.awaitReplay();
    replayed = fresh ? 0 : session.printed();
  }

  static Size checked(Size size) {
    return size.within(SMALLEST, LARGEST, "A terminal's size, in columns by rows,");
  }

  /** The program that the terminal started, unless it has ended. */
  public Optional<ProcessHandle> process() {
    return ProcessHandle.of(session.pty().pid());
  }

  public TerminalSession session() {
    return session;
  }

  @Override
  protected String ownTitle() {
    if (marksPrompts
        && session.runsCommand()
        && !session.isTitledByCommand()
        && !occupant().program().isEmpty()) return occupant().program();
    return session.title().isBlank() ? command : session.title();
  }

  public Occupant occupant() {
    return watch.occupant();
  }

  /** The occupant from a fresh look, which may wait a moment. */
  public Occupant occupantNow() {
    watch.look();
    return watch.occupant();
  }

  /**
   * The command that this terminal had been opened with before the desk was quit; empty for a
   * shell, or once dismissed.
   */
  public String earlierCommand() {
    return earlier;
  }

  public void forgetEarlierCommand() {
    earlier = "";
    owner().save();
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

  /** Whether it is a shell with a prompt, and not one command. */
  public boolean isShell() {
    return marksPrompts;
  }

  @Override
  public int errors() {
    return 0;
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
    return Json.object()
        .put("folder", occupant().folder().toString())
        .put("shell", marksPrompts ? command : "")
        .put("command", marksPrompts ? earlier : command);
  }

  /** Lets a new program show its first screen. */
  void awaitStart(Interaction interaction, Call call) {
    boolean types =
        interaction.own().has(Input.class)
            || interaction.own().has(Keys.class)
            || !interaction.steps().isEmpty();
    if (marksPrompts) {
      new PromptWait(session, call).awaitFirst();
      session.settle(call, 0, 15, 0.3);
    } else if (types || !interaction.own().has(Wait.class)) {
      session.settle(call, 0, 60, types ? 1 : 0.5);
    }
  }

  @Override
  public TabDriver drive(Interaction interaction, Call call) {
    if (!interaction.onlyLooks()) personsKeys = "";
    long seen = offsets.by(call.caller()).or(offsets::latest).orElse(replayed);
    return new TerminalDriver(id(), session, marksPrompts, seen, offsets, interaction, call);
  }

  @Override
  public String printedSince(long nanos) {
    return session
        .locked(emulator ->
            isInteractive(emulator.screen())
                ? ""
                : emulator.transcript().lastDrawnSince(emulator.transcript().offsetAt(nanos)))
        .strip();
  }

  /**
   * An editor or an agent's host prints its own interface, and no server's log. Servers ask for
   * neither of these modes.
   */
  private boolean isInteractive(Screen screen) {
    return screen.isAlternate()
        || (screen.modes().has(Modes.BRACKETED_PASTE)
            && session.state() != Prompts.ShellState.WAITING);
  }

  /**
   * Sends the person's keys or paste. What the agent is told of it is read off the screen, so a
   * hidden prompt stays hidden.
   */
  public void personTyped(String bytes) {
    if (bytes.isEmpty() || session.hasEnded()) return;
    personsKeys = bytes;
    session.setPersonHasLine(
        !bytes.endsWith("\r")
            && !bytes.equals("\003")
            && session.state() == Prompts.ShellState.WAITING);
    session.change(emulator -> {
      if (emulator.screen().isAlternate()) {
        owner().personDid(this, () -> "typed in a full-screen program");
      } else if (bytes.equals("\003")) {
        owner().personDid(this, () -> "pressed Ctrl+C");
      } else if (bytes.endsWith("\r")) {
        AtomicReference<String> words = new AtomicReference<>("pressed Enter");
        emulator.beforeNextLineFeed(
            () -> words.set("entered " + Text.quote(emulator.screen().cursorParagraph(), 200)));
        owner().personDid(this, words::get);
      }
    });
    session.type(bytes);
  }

  /** Sends a mouse or focus report. */
  public void report(byte[] bytes) {
    session.report(bytes);
  }

  /** Follows the size of a view, unless an agent set one. */
  public void fitView(int columns, int rows) {
    Size size =
        new Size(
            Math.clamp(columns, SMALLEST.width(), LARGEST.width()),
            Math.clamp(rows, SMALLEST.height(), LARGEST.height()));
    if (!session.hasFixedSize() && !size.equals(session.size())) session.pty().resize(size);
  }

  /**
   * Whether it is a shell that the person has ended, with Ctrl+D or with an {@code exit} that went
   * well.
   */
  public boolean wasLeftByPerson() {
    return marksPrompts
        && exitCode().isPresent()
        && exitCode().getAsInt() != Pty.LOST
        && (personsKeys.equals("\004")
            || (personsKeys.endsWith("\r") && exitCode().getAsInt() == 0));
  }
}
