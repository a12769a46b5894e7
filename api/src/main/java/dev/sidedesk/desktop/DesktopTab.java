package dev.sidedesk.desktop;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.mirror.Mirror;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.page.Pictures;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.vnc.Vnc;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A desktop as the agent drives it. */
public final class DesktopTab extends Tab {
  private final DesktopBackend backend;
  private final Pictures pictures;
  private final ScreenText screenText;
  private volatile @Nullable Vnc vnc;
  private volatile String front = "";

  DesktopTab(
      String id, Project project, DesktopBackend backend, Pictures pictures, Sandbox sandbox) {
    super(id, Kind.DESKTOP, project);
    this.backend = backend;
    this.pictures = pictures;
    screenText = new ScreenText(this::live, sandbox);
  }

  static Size size(String given) {
    return Size.parse(given).within(new Size(320, 240), new Size(4000, 4000), "A desktop's size");
  }

  /** The screen, while there is a connection to it. */
  public Optional<Mirror> mirror() {
    return Optional.ofNullable(vnc).filter(open -> open.lost().isEmpty()).map(Mirror.class::cast);
  }

  /** Connects for the person, after a restart or a break. It may wait. */
  public void reconnect(Caller person) {
    connect(Deadline.in(0), new Call(person));
  }

  synchronized void connect(Deadline patience, Call call) {
    while (mirror().isEmpty()) {
      try {
        vnc = backend.connect(project()::changed);
        parkPointer();
        project().changed();
        return;
      } catch (IOException e) {
        if (backend instanceof HiddenDisplay)
          throw new Failure(
              ErrorCode.DISPLAY_LOST,
              "The display of "
                  + id()
                  + " has ended, and its windows with it. Close the tab and open another.");
        if (patience.passed())
          throw new Failure(
              ErrorCode.NO_VNC,
              "No VNC server answers ("
                  + backend.detail()
                  + ": "
                  + requireNonNullElse(e.getMessage(), "it closed the connection")
                  + "). Is it running?");
        call.sleep(250);
      }
    }
  }

  /**
   * Until it has been moved, the server draws the pointer into the picture, over whatever is in the
   * middle.
   */
  private void parkPointer() {
    if (backend instanceof HiddenDisplay)
      live()
          .pointer(
              PageEngine.Motion.MOVE,
              new Point(live().size().width(), live().size().height()),
              0,
              0,
              0);
  }

  private Vnc live() {
    Vnc open = requireNonNull(vnc);
    if (open.lost().orElse(null) instanceof String why)
      throw new Failure(
          ErrorCode.DISPLAY_LOST, "The display of " + id() + " is gone: " + why + ".");
    return open;
  }

  @Override
  protected String ownTitle() {
    return !front.isEmpty()
        ? front
        : backend instanceof HiddenDisplay ? "Desktop" : backend.detail();
  }

  @Override
  protected boolean isWorking() {
    return false;
  }

  @Override
  public String detail() {
    return backend.detail();
  }

  @Override
  public OptionalInt exitCode() {
    return backend instanceof HiddenDisplay display ? display.exitCode() : OptionalInt.empty();
  }

  @Override
  public ObjectNode saved() {
    return backend.saved();
  }

  @Override
  protected void release() {
    Optional.ofNullable(vnc).ifPresent(Vnc::close);
    backend.close();
  }

  @Override
  public void begin(Call call) {
    connect(Deadline.in(0), call);
  }

  /** Runs work while the picture is kept fresh. */
  private void watching(Call call, Consumer<DesktopInput> work) {
    Runnable unwatch = live().watch(() -> {});
    try {
      live().refresh(call);
      work.accept(new DesktopInput(this, backend, live(), screenText, call));
    } finally {
      unwatch.run();
    }
  }

  void launch(String command, Path cwd, Step step, Call call) {
    watching(
        call,
        input ->
            new Launcher(this, backend, live(), input, screenText, call)
                .launch(command, cwd, call.deadline(step, Call.DEFAULT_SECONDS)));
  }

  @Override
  public void perform(Step step, Call call) {
    watching(
        call,
        input -> {
          List<String> before = screenText.before(step, call);
          if (step.size() != null) resize(size(step.size()), call);
          if (step.launch() != null) launch(step.launch(), call.caller().cwd(), step, call);
          if (step.focus() != null) focus(step.focus(), input, call);
          boolean readsClipboard = "true".equalsIgnoreCase(step.clipboard());
          if (step.clipboard() != null && !readsClipboard) {
            live().setClipboard(step.clipboard());
            live().refresh(call);
            did(
                call,
                "The desktop's clipboard holds the text.",
                "Set the desktop's clipboard",
                null);
          }
          input.point(step);
          if (step.type() != null) input.type(step.type());
          if (!step.keys().isEmpty()) input.keys(step.keys());
          if (step.waits()) screenText.await(step, before, call);
          if (step.reads()) screenText.read(step, call);
          if (step.find() != null) screenText.find(step.find(), call);
          if (readsClipboard) readClipboard(call);
        });
  }

  private void resize(Size size, Call call) {
    if (size.equals(live().size())) return;
    if (!live().askForSize(size)
        || !live().changed().await(call, Deadline.in(3), () -> size.equals(live().size())))
      throw new Failure(
          ErrorCode.UNSUPPORTED, "The VNC server kept its size of " + live().size() + ".");
    parkPointer();
    live().refresh(call);
    did(call, "The desktop is " + size + ".", "Resized to " + size, null);
  }

  private void focus(String wanted, DesktopInput input, Call call) {
    if (!(backend instanceof HiddenDisplay display))
      throw new Failure(
          ErrorCode.UNSUPPORTED, "VNC tells nothing of windows. Click in the one that you want.");
    List<DesktopBackend.Window> all = display.windows().orElseThrow();
    List<DesktopBackend.Window> matches =
        Stream.<Predicate<DesktopBackend.Window>>of(
                window -> window.name().equalsIgnoreCase(wanted),
                window -> window.title().equals(wanted),
                window ->
                    Text.contains(
                        window.title().toLowerCase(Locale.ROOT), wanted.toLowerCase(Locale.ROOT)))
            .map(test -> all.stream().filter(test).toList())
            .filter(some -> !some.isEmpty())
            .findFirst()
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "No window has the id or title " + Text.quote(wanted, 80) + "."));
    if (matches.size() > 1)
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          Text.quote(wanted, 80)
              + " matches several windows. Give one's id: "
              + matches.stream().map(DesktopBackend.Window::name).collect(Collectors.joining(", "))
              + ".");
    DesktopBackend.Window window = matches.getFirst();
    input.settling(0.1, () -> display.focus(window));
    if (!live()
        .changed()
        .poll(
            call,
            Deadline.in(3),
            20,
            () ->
                display.windows().orElseThrow().stream()
                    .anyMatch(each -> each.id() == window.id() && each.focused())))
      throw new Failure(
          ErrorCode.NO_FOCUS,
          Text.quote(window.title(), 80)
              + " did not take the keyboard. A dialog of its own may be in the way.");
    did(
        call,
        "Focused " + Text.quote(window.title(), 80) + ".",
        "Focused " + Text.line(window.title(), 60),
        null);
  }

  private void readClipboard(Call call) {
    live().refresh(call);
    live().changed().await(call, Deadline.in(3), () -> live().clipboard() != null);
    if (!(live().clipboard() instanceof String text))
      throw new Failure(
          ErrorCode.TIMEOUT,
          "The program that holds the desktop's clipboard did not give its text within 3 s.");
    call.reply()
        .say(
            text.isEmpty() ? "The desktop's clipboard is empty." : "The desktop's clipboard holds:")
        .block(text)
        .fields()
        .put("value", text);
  }

  @Override
  public void finish(Call call) {
    if (backend instanceof HiddenDisplay display) {
      for (HiddenDisplay.LaunchedProgram program : display.newlyEnded()) {
        int code = program.process().exitCode().orElse(0);
        call.reply()
            .say(
                Text.line(program.name(), 100)
                    + " exited with code "
                    + code
                    + "."
                    + (program.process().lastWords().isEmpty()
                        ? ""
                        : " It printed: " + program.process().lastWords()));
      }
    }
    if (mirror().isEmpty()) return;
    Optional<List<DesktopBackend.Window>> windows = backend.windows();
    front =
        windows
            .flatMap(all -> all.stream().findFirst())
            .map(DesktopBackend.Window::title)
            .orElse("");
    if (call.reply().fields().has("snapshot") || "none".equals(call.whole().snapshot())) return;
    call.reply()
        .snapshot(
            "screen "
                + live().size()
                + "\n"
                + windows
                    .map(all ->
                        all.isEmpty()
                            ? "(no windows)"
                            : all.stream()
                                .map(window -> "window " + window)
                                .collect(Collectors.joining("\n")))
                    .orElse("(VNC tells nothing of windows; use \"read\" or a screenshot)"));
  }

  @Override
  public void screenshot(Action.Screenshot action, Call call) {
    if (action.selector() != null || action.target() != null || action.marks())
      throw new Failure(
          ErrorCode.WRONG_KIND,
          "A desktop has no elements to crop to or mark. Take the whole screen.");
    begin(call);
    live().refresh(call);
    pictures.give(live().screen().picture(), this, action.inline(), call);
  }
}
