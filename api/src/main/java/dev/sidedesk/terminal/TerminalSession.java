package dev.sidedesk.terminal;

import dev.sidedesk.base.Signal;
import dev.sidedesk.base.Size;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.keeper.Pty;
import dev.sidedesk.terminal.keeper.TtyState;
import dev.sidedesk.terminal.screen.Emulator;
import dev.sidedesk.terminal.screen.Modes;
import dev.sidedesk.terminal.screen.Redraw;
import dev.sidedesk.terminal.shell.Prompts;
import dev.sidedesk.terminal.shell.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One program's live screen: the thread that emulates its output, and the lock under which others
 * read it.
 */
public final class TerminalSession implements Shell {
  private static final int CHECKPOINT_BYTES = 200_000;

  /**
   * The colours that programs are told of when they ask, as "foreground background"; the window
   * sets its theme's.
   */
  private static volatile List<String> colours = List.of("e6e6/e8e8/eeee", "1414/1616/1b1b");

  private final Pty pty;
  private final Emulator emulator;
  private final Prompts prompts;
  private final Runnable onStatus;
  private final Consumer<String> onAttention;
  private final Notifications notifications = new Notifications();
  private final Path scripts;
  private final ReentrantLock lock = new ReentrantLock(true);
  private final Signal changed = new Signal();
  private final CountDownLatch replayed = new CountDownLatch(1);
  private final List<Runnable> scanners = new ArrayList<>();
  private final List<Runnable> viewers = new CopyOnWriteArrayList<>();
  private volatile Modes modes;
  private volatile boolean alternateScreen;
  private volatile boolean answers;
  private volatile String title = "";
  private volatile @Nullable Integer exitCode;
  private volatile long lastOutput = System.nanoTime();
  private volatile long lastInput = lastOutput;
  private volatile boolean running;
  private volatile boolean personHasLine;
  private volatile boolean titledByCommand;

  /** Whether the last input held keys of our own, at which a line editor may ring. */
  private volatile boolean sentOwnKeys;

  private volatile boolean fixedSize;
  private volatile List<String> lastTyped = List.of();

  /**
   * Starts emulating. Queries in the replay of an earlier desk's output were answered then, and are
   * not again.
   */
  TerminalSession(
      Pty pty,
      Size size,
      String nonce,
      Path scripts,
      boolean fresh,
      Runnable onStatus,
      Consumer<String> onAttention) {
    this.onAttention = onAttention;
    this.scripts = scripts;
    this.pty = pty;
    this.answers = fresh;
    this.onStatus = onStatus;
    this.emulator = new Emulator(size, new Output());
    this.modes = emulator.screen().modes().copy();
    this.prompts = new Prompts(nonce, emulator);
    if (!fresh) prompts.noteUnreadInput();
    Thread.ofPlatform().daemon().name("terminal").start(() -> change(Emulator::run));
  }

  public static void setColours(int foreground, int background) {
    colours =
        IntStream.of(foreground, background)
            .mapToObj(rgb ->
                "%1$02x%1$02x/%2$02x%2$02x/%3$02x%3$02x"
                    .formatted((rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255))
            .toList();
  }

  @Override
  public <T> T locked(Function<Emulator, T> work) {
    lock.lock();
    try {
      return work.apply(emulator);
    } finally {
      lock.unlock();
    }
  }

  /** The modes as of the last piece of output, read without the lock. */
  public Modes modes() {
    return modes;
  }

  /** Whether the alternate screen was up after the last piece of output, read without the lock. */
  public boolean isAlternateScreen() {
    return alternateScreen;
  }

  void change(Consumer<Emulator> work) {
    locked(inside -> {
      work.accept(inside);
      return true;
    });
  }

  /**
   * Calls {@code viewer}, on any thread, whenever the screen may have changed, until the result is
   * run.
   */
  public Runnable watch(Runnable viewer) {
    viewers.add(viewer);
    return () -> viewers.remove(viewer);
  }

  /**
   * What runs under the lock after each piece of output, so that no flood can carry text past a
   * wait.
   */
  List<Runnable> scanners() {
    return scanners;
  }

  @Override
  public <T> T withPrompts(Function<Prompts, T> work) {
    return locked(_ -> work.apply(prompts));
  }

  @Override
  public void noteUnreadInput() {
    change(_ -> prompts.noteUnreadInput());
  }

  @Override
  public void send(String bytes) {
    sentOwnKeys =
        !bytes.isEmpty()
            && "\005\030".indexOf(bytes.charAt(0)) >= 0
            && !bytes.startsWith("\030\035");
    lastInput = System.nanoTime();
    pty.type(bytes);
  }

  @Override
  public Optional<TtyState> ttyState(boolean withReaders) {
    return pty.ttyState(withReaders);
  }

  @Override
  public long quietMillis() {
    long now = System.nanoTime();
    return Math.min(now - lastOutput, now - lastInput) / 1_000_000;
  }

  @Override
  public Path scripts() {
    return scripts;
  }

  Size size() {
    return locked(inside -> new Size(inside.screen().width(), inside.screen().height()));
  }

  /** The lines that an agent typed last, whose echo is no output. */
  List<String> lastTyped() {
    return lastTyped;
  }

  void setLastTyped(List<String> lines) {
    lastTyped = lines;
  }

  /** Whether an agent set the size, which then no view changes. */
  boolean hasFixedSize() {
    return fixedSize;
  }

  void fixSize() {
    fixedSize = true;
  }

  @Override
  public Prompts.ShellState state() {
    return locked(_ -> prompts.state());
  }

  Pty pty() {
    return pty;
  }

  @Override
  public Signal changed() {
    return changed;
  }

  String title() {
    return title;
  }

  /** Whether the title is the running command's own, and not its shell's. */
  boolean isTitledByCommand() {
    return titledByCommand;
  }

  boolean runsCommand() {
    return running;
  }

  @Override
  public @Nullable Integer exitCode() {
    return exitCode;
  }

  @Override
  public boolean hasEnded() {
    return exitCode != null;
  }

  long printed() {
    return locked(inside -> inside.transcript().end());
  }

  void type(String bytes) {
    change(_ -> {
      prompts.typed(bytes);
      sentOwnKeys = false;
      lastInput = System.nanoTime();
      pty.type(bytes);
    });
  }

  /** Sends a mouse or focus report, which a program that has just ended leaves to the shell. */
  void report(byte[] bytes) {
    noteUnreadInput();
    pty.type(bytes);
  }

  /**
   * Waits until output has come after an offset and then paused, or until {@code seconds} have
   * passed.
   */
  void settle(Call call, long after, long quietMillis, double seconds) {
    changed.poll(
        call.deadline().inner(seconds),
        Math.max(1, quietMillis / 3),
        () ->
            hasEnded()
                || (printed() > after && System.nanoTime() - lastOutput > quietMillis * 1_000_000));
  }

  /** Waits a moment for the output to pause, unless a shell's next prompt shows that it is over. */
  void finishLine(Call call) {
    changed.poll(
        call.deadline().inner(0.02),
        1,
        () ->
            hasEnded()
                || state() == Prompts.ShellState.WAITING
                || System.nanoTime() - lastOutput > 2_000_000);
  }

  void awaitReplay() {
    try {
      var _ = replayed.await(3, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void announce() {
    changed.fire();
    viewers.forEach(Runnable::run);
  }

  /** The emulator's side, which holds the lock except while it waits for output. */
  private final class Output implements Emulator.OtherEnd, Pty.StatusListener {
    private long sinceCheckpoint;

    @Override
    public byte @Nullable [] more(boolean resting) {
      modes = emulator.screen().modes().copy();
      alternateScreen = emulator.screen().isAlternate();
      scanners.forEach(Runnable::run);
      if (resting && sinceCheckpoint > CHECKPOINT_BYTES && replayed.getCount() == 0) {
        pty.checkpoint(
            Redraw.of(emulator.screen()) + "\033]2;" + title + "\007" + prompts.redraw());
        sinceCheckpoint = 0;
      }
      boolean wasRunning = running;
      running = prompts.state() == Prompts.ShellState.RUNNING;
      lock.unlock();
      byte[] bytes;
      try {
        if (running != wasRunning) onStatus.run();
        announce();
        bytes = pty.next(this);
      } finally {
        lock.lock();
      }
      lastOutput = System.nanoTime();
      emulator.transcript().stamp();
      sinceCheckpoint += bytes == null ? 0 : bytes.length;
      return bytes;
    }

    @Override
    public void answer(String text) {
      if (!answers) return;
      prompts.noteUnreadInput();
      pty.type(text);
    }

    @Override
    public void command(int number, String text) {
      if (number == 133 && !text.isEmpty()) prompts.mark(text);
      if ((number == 10 || number == 11) && text.equals("?"))
        answer("\033]" + number + ";rgb:" + colours.get(number - 10) + "\033\\");
      if (answers) notifications.read(number, text).ifPresent(onAttention);
      if (number == 133 && prompts.state() != Prompts.ShellState.RUNNING) titledByCommand = false;
      if ((number == 0 || number == 2) && !text.equals(title)) {
        titledByCommand = prompts.state() == Prompts.ShellState.RUNNING;
        title = text;
        onStatus.run();
      }
    }

    @Override
    public void bell() {
      boolean answersKey =
          (sentOwnKeys || prompts.state() == Prompts.ShellState.WAITING)
              && System.nanoTime() - lastInput < 300_000_000;
      if (answers && !answersKey) onAttention.accept("bell");
    }

    @Override
    public void resized(Size size) {
      change(inside -> inside.resize(size));
      announce();
    }

    @Override
    public void live() {
      answers = true;
      replayed.countDown();
    }

    @Override
    public void exited(int code) {
      if (exitCode == null) exitCode = code;
      replayed.countDown();
      announce();
      onStatus.run();
    }
  }

  /** Whether the person has typed at the waiting prompt, and not yet entered the line. */
  boolean personHasLine() {
    return personHasLine;
  }

  void setPersonHasLine(boolean now) {
    personHasLine = now;
  }
}
