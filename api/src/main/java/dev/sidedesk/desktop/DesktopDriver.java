package dev.sidedesk.desktop;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.DesktopOperation;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Find;
import dev.sidedesk.call.operation.Focus;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Launch;
import dev.sidedesk.call.operation.Read;
import dev.sidedesk.call.operation.ReadClipboard;
import dev.sidedesk.call.operation.Scroll;
import dev.sidedesk.call.operation.SetClipboard;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.XWindow;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.KeptPictures;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabDriver;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Carries out one call on a desktop. */
record DesktopDriver(
    DesktopBackend backend,
    DesktopConnection connection,
    ScreenText screenText,
    Pictures pictures,
    Interaction interaction,
    Call call)
    implements TabDriver {
  private Vnc live() {
    return connection.live();
  }

  @Override
  public void begin(StepContext context) {
    connection.connect(call.deadline().inner(0));
  }

  /** Runs work while the picture is kept fresh. */
  private void watching(StepContext context, Consumer<DesktopInput> work) {
    Runnable unwatch = live().watch(() -> {});
    try {
      live().refresh(call);
      work.accept(new DesktopInput(backend, live(), screenText, context));
    } finally {
      unwatch.run();
    }
  }

  /** Starts the command of {@code open}. */
  void launch(String command, Path cwd, StepContext context) {
    watching(
        context,
        input -> new DesktopResults(context).write(launch(command, cwd, input, context.call())));
  }

  private DesktopResult launch(String command, Path cwd, DesktopInput input, Call step) {
    return new Launcher(backend, live(), input, screenText, step).launch(command, cwd);
  }

  @Override
  public void perform(StepContext context) {
    watching(
        context,
        input -> {
          List<String> before = screenText.before(context.step(), call);
          context.forEach(
              DesktopOperation.class,
              operation ->
                  perform(operation, input, before, context)
                      .forEach(new DesktopResults(context)::write));
        });
  }

  private List<DesktopResult> perform(
      DesktopOperation operation, DesktopInput input, List<String> before, StepContext context) {
    Call step = context.call();
    return switch (operation) {
      case SetSize size -> resize(DesktopTab.checked(size.size()), step);
      case Launch launch -> List.of(launch(launch.launch(), step.caller().cwd(), input, step));
      case Focus focus -> List.of(focus(focus.focus(), input, step));
      case SetClipboard text -> List.of(setClipboard(text.clipboard(), context));
      case Hover hover -> List.of(input.hover(hover));
      case Scroll scroll -> List.of(input.scroll(scroll));
      case Click click -> List.of(input.click(click));
      case Drag drag -> List.of(input.drag(drag));
      case Type type -> List.of(input.type(type.type()));
      case Keys keys -> List.of(input.keys(keys));
      case Wait wait -> step.whileWaiting(() -> screenText.await(wait, before, step));
      case Read read -> List.of(screenText.read(read, step));
      case Find find -> List.of(screenText.find(find.find(), step));
      case ReadClipboard _ -> List.of(readClipboard(step));
    };
  }

  private List<DesktopResult> resize(Size size, Call call) {
    if (size.equals(live().size())) return List.of();
    if (!live().askForSize(size)
        || !live().changed().await(call.deadline().inner(3), () -> size.equals(live().size())))
      throw new Failure(
          ErrorCode.UNSUPPORTED, "The VNC server kept its size of " + live().size() + ".");
    connection.parkPointer();
    live().refresh(call);
    return List.of(new DesktopResult.Resized(size));
  }

  private DesktopResult focus(String wanted, DesktopInput input, Call call) {
    if (!(backend instanceof HiddenDisplay display))
      throw new Failure(
          ErrorCode.UNSUPPORTED, "VNC tells nothing of windows. Click in the one that you want.");
    List<XWindow> all = display.windows();
    List<XWindow> matches =
        all.stream().filter(each -> each.name().equalsIgnoreCase(wanted)).toList();
    if (matches.isEmpty())
      matches = all.stream().filter(each -> each.title().equals(wanted)).toList();
    String part = wanted.toLowerCase(Locale.ROOT);
    if (matches.isEmpty())
      matches =
          all.stream()
              .filter(each -> Text.contains(each.title().toLowerCase(Locale.ROOT), part))
              .toList();
    if (matches.isEmpty())
      throw new Failure(
          ErrorCode.NOT_FOUND, "No window has the id or title " + Text.quote(wanted, 80) + ".");
    if (matches.size() > 1)
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          Text.quote(wanted, 80)
              + " matches several windows. Give one's id: "
              + Text.join(", ", matches, XWindow::name)
              + ".");
    XWindow window = matches.getFirst();
    input.settling(0.1, () -> display.focus(window));
    BooleanSupplier focused =
        () ->
            display.windows().stream().anyMatch(each -> each.id() == window.id() && each.focused());
    if (!live().changed().poll(call.deadline().inner(3), 20, focused))
      throw new Failure(
          ErrorCode.NO_FOCUS,
          Text.quote(window.title(), 80)
              + " did not take the keyboard. A dialog of its own may be in the way.");
    return new DesktopResult.Focused(window.title());
  }

  private DesktopResult setClipboard(String text, StepContext context) {
    context.allowRecording(text);
    live().setClipboard(text);
    live().refresh(call);
    return new DesktopResult.ClipboardSet();
  }

  private DesktopResult readClipboard(Call call) {
    live().refresh(call);
    live().changed().await(call.deadline().inner(3), () -> live().clipboard() != null);
    if (!(live().clipboard() instanceof String text))
      throw new Failure(
          ErrorCode.TIMEOUT,
          "The program that holds the desktop's clipboard did not give its text within 3 s.");
    return new DesktopResult.ClipboardRead(text);
  }

  @Override
  public void finish() {
    if (backend instanceof HiddenDisplay display) display.newlyEnded().forEach(this::reportEnd);
    if (connection.ifOpen().isEmpty()) return;
    Optional<List<XWindow>> windows = connection.windows();
    if (call.reply().fields().has("snapshot") || interaction.snapshot().equals("none")) return;
    String listed =
        windows
            .map(all ->
                all.isEmpty() ? "(no windows)" : Text.join("\n", all, one -> "window " + one))
            .orElse("(VNC tells nothing of windows; use \"read\" or a screenshot)");
    call.reply().snapshot("screen " + live().size() + "\n" + listed);
  }

  @Override
  public void screenshot(ScreenshotRequest options, KeptPictures kept, StepContext context) {
    if (options.selector() != null || options.target() != null || options.marks())
      throw new Failure(
          ErrorCode.WRONG_KIND,
          "A desktop has no elements to crop to or mark. Take the whole screen.");
    begin(context);
    live().refresh(call);
    BufferedImage picture = live().screen().picture();
    kept.apply(picture, _ -> "", call);
    byte[] jpeg = Pictures.withinLimit(picture);
    String path = pictures.save(context.tabId(), jpeg).toString();
    String size = Pictures.fittedSize(picture);
    context.did("Screenshot of " + context.tabId() + " (" + size + "):", "Took a screenshot");
    call.reply().say(path).fields().put("path", path);
    if (options.inline())
      call.reply().fields().put("image", Base64.getEncoder().encodeToString(jpeg));
  }

  private void reportEnd(HiddenDisplay.LaunchedProgram program) {
    int code = program.process().exitCode().orElse(0);
    String words = program.process().lastWords();
    String ended = Text.line(program.name(), 100) + " exited with code " + code + ".";
    call.reply().say(ended + (words.isEmpty() ? "" : " It printed: " + words));
  }
}
