package dev.sidedesk.desktop;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.call.operation.Launch;
import dev.sidedesk.desktop.ocr.Ocr;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.XWindow;
import dev.sidedesk.tab.Call;
import dev.sidedesk.terminal.keeper.Background;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Starts a program on a desktop, and watches what comes of it. */
record Launcher(
    DesktopBackend backend, Vnc vnc, DesktopInput input, ScreenText screenText, Call call) {
  private static final List<String> TERMINALS =
      List.of("xterm", "x-terminal-emulator", "xfce4-terminal", "lxterminal", "konsole");

  DesktopResult launch(String command, Path cwd) {
    Deadline deadline = call.deadline();
    boolean terminal = command.strip().equals(Launch.ANY_TERMINAL);
    return switch (backend) {
      case HiddenDisplay display -> onDisplay(display, terminal ? anyTerminal(cwd) : command, cwd);
      case Container container -> {
        String line =
            !terminal
                ? command
                : "for each in "
                    + String.join(" ", TERMINALS)
                    + "; do command -v $each && exec $each; done";
        if (!input.settling(deadline.seconds(), () -> container.launch(line, call)))
          throw new Failure(
              ErrorCode.NO_EFFECT,
              "The container was told to run it, but nothing on its screen changed within "
                  + deadline
                  + ". Is the program in the image?");
        yield new DesktopResult.Launched(command, DesktopResult.Start.CHANGED_CONTAINER_SCREEN, "");
      }
      case Remote _ -> {
        if (!terminal)
          throw new Failure(
              ErrorCode.UNSUPPORTED,
              "VNC cannot start programs. Use \"launch\": \"terminal\", and type the command there.");
        yield new DesktopResult.Launched(command, terminalByHand(), "");
      }
    };
  }

  private String anyTerminal(Path cwd) {
    for (String name : TERMINALS)
      if (Programs.find(name, call.caller().env(), cwd).isPresent()) return name;
    throw new Failure(ErrorCode.NO_PROGRAM, "There is no terminal program here. Install xterm.");
  }

  private DesktopResult onDisplay(HiddenDisplay display, String command, Path cwd) {
    Set<Integer> before = display.windows().stream().map(XWindow::id).collect(Collectors.toSet());
    Background program = display.launch(command, cwd, call.caller()).process();

    for (Deadline left = call.deadline(); !left.passed(); call.deadline().sleep(25)) {
      Optional<XWindow> opened =
          display.windows().stream().filter(window -> !before.contains(window.id())).findFirst();
      if (opened.isPresent()) {
        input.settling(0.5, () -> {});
        return new DesktopResult.Launched(
            command, DesktopResult.Start.OPENED_WINDOW, opened.get().name());
      }
      int code = program.exitCode().orElse(-2);
      // It may have left a child to open the window.
      if (code == 0) left = left.atMost(1.5);
      if (code > 0) {
        display.newlyEnded();
        throw new Failure(
            code == 127 ? ErrorCode.NO_PROGRAM : ErrorCode.EXITED,
            Text.line(command, 200)
                + " exited with code "
                + code
                + " and opened no window. "
                + program.lastWords());
      }
    }
    return new DesktopResult.Launched(
        command,
        program.exitCode().isPresent()
            ? DesktopResult.Start.ENDED_WITHOUT_WINDOW
            : DesktopResult.Start.NO_WINDOW_YET,
        "");
  }

  /** Opens a terminal through VNC alone: by a visible prompt, Ctrl+Alt+T or the menu. */
  private DesktopResult.Start terminalByHand() {
    // The shortcut would be typed into a terminal that is there already.
    if (clickPrompt()) return DesktopResult.Start.FOUND_TERMINAL;
    if (input.settling(2, () -> vnc.press(new Key("t", Key.CTRL | Key.ALT)))
        && vnc.changed().await(call.deadline().inner(8), this::clickPrompt))
      return DesktopResult.Start.BY_SHORTCUT;
    if (input.settling(
        1,
        () ->
            input.click(new Point(vnc.size().width() * 0.9, vnc.size().height() * 0.6), 2, 1, 0))) {
      Optional<Point> item =
          screenText.lines(call).stream()
              .flatMap(line -> line.places("terminal").stream())
              .findFirst();
      if (item.isPresent()) input.settling(2, () -> input.click(item.get(), 0, 1, 0));
      else vnc.press(new Key("Escape", 0));
      if (item.isPresent() && vnc.changed().await(call.deadline().inner(8), this::clickPrompt))
        return DesktopResult.Start.BY_MENU;
    }
    throw new Failure(
        ErrorCode.NO_EFFECT,
        "Neither Ctrl+Alt+T nor the desktop's menu led to a shell's prompt. Take a screenshot, and open a terminal by clicking.");
  }

  private boolean clickPrompt() {
    Optional<Ocr.TextLine> prompt =
        screenText.lines(call).reversed().stream()
            .filter(line ->
                line.text().matches("(.*[@:~/].*|\\S*)[$#%]( ?\\S{1,2})?|\\w+@[\\w.-]+:.{0,40}"))
            .findFirst();
    prompt.ifPresent(line -> input.settling(0.2, () -> input.click(line.middle(), 0, 1, 0)));
    return prompt.isPresent();
  }
}
