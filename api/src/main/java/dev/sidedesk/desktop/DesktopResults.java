package dev.sidedesk.desktop;

import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.tab.StepContext;
import org.jspecify.annotations.Nullable;

/** Words a desktop's results: for the agent's reply, and for the person's record of steps. */
record DesktopResults(StepContext step) {
  void write(DesktopResult result) {
    Reply reply = step.reply();
    switch (result) {
      case DesktopResult.Resized(Size size) ->
          step.did("The desktop is " + size + ".", "Resized to " + size);
      case DesktopResult.Launched launched ->
          step.did(words(launched), "Launched " + Text.line(launched.command(), 80));
      case DesktopResult.Focused(String title) ->
          step.did("Focused " + Text.quote(title, 80) + ".", "Focused " + Text.line(title, 60));
      case DesktopResult.Pointed pointed -> input(words(pointed), pointed.to(), pointed.changed());
      case DesktopResult.Scrolled(String way, Point at, boolean changed) ->
          input("Scrolled " + way + " at " + at, at, changed);
      case DesktopResult.Typed(int characters, String window, boolean changed) ->
          input(
              "Typed "
                  + Text.count(characters, "character")
                  + (window == null ? "" : " in " + Text.quote(window, 60)),
              null,
              changed);
      case DesktopResult.Pressed(Keys keys, boolean changed) ->
          input(keys.pastTense(false), null, changed);
      case DesktopResult.ClipboardSet _ ->
          step.did("The desktop's clipboard holds the text.", "Set the desktop's clipboard");
      case DesktopResult.ClipboardRead(String text) ->
          reply
              .say(
                  text.isEmpty()
                      ? "The desktop's clipboard is empty."
                      : "The desktop's clipboard holds:")
              .block(text)
              .fields()
              .put("value", text);
      case DesktopResult.Saw(String line, boolean isPattern, boolean old) ->
          reply.say(
              "OCR reads "
                  + (isPattern ? "a match of " : "")
                  + Text.quote(line, 200)
                  + (old
                      ? ", but that was there before this step acted, so it is no sign that the step worked."
                      : "."));
      case DesktopResult.NotFound(String text) -> reply.say(notFound(text));
      case DesktopResult.TextPlaces(String wanted, String lines) ->
          reply.say(lines.isEmpty() ? notFound(wanted) : "OCR finds it at:").snapshot(lines);
      case DesktopResult.ScreenRead(String text) ->
          reply
              .say(text.isEmpty() ? "OCR finds no text." : "By OCR, which can misread:")
              .output(text)
              .fields()
              .put("value", text);
    }
  }

  private void input(String words, @Nullable Point where, boolean changed) {
    step.did(words + (changed ? "." : ". Nothing on the screen changed."), words, null, where);
  }

  private static String notFound(String text) {
    return "OCR does not find " + Text.quote(text, 200) + ".";
  }

  private static String words(DesktopResult.Pointed pointed) {
    return switch (pointed.operation()) {
      case Click click -> click.pastTense() + " " + named(click.click(), pointed.to());
      case Drag drag ->
          "Dragged " + named(drag.drag(), pointed.from()) + " to " + named(drag.to(), pointed.to());
      case Hover hover -> "Hovered over " + named(hover.hover(), pointed.to());
      default -> throw new IllegalArgumentException(pointed.toString());
    };
  }

  private static String named(String target, Point point) {
    return target.startsWith("text=")
        ? Text.quote(target.substring(5), 60) + " at " + point
        : point.toString();
  }

  private String words(DesktopResult.Launched result) {
    String launched = "Launched " + Text.line(result.command(), 200);
    return switch (result.start()) {
      case OPENED_WINDOW -> launched + ", which opened " + result.window() + ".";
      case NO_WINDOW_YET ->
          launched + ". It is running, but has opened no window in " + step.deadline() + ".";
      case ENDED_WITHOUT_WINDOW -> launched + ". It opened no window.";
      case CHANGED_CONTAINER_SCREEN -> launched + " in the container, whose screen changed.";
      case FOUND_TERMINAL ->
          "VNC cannot start programs, so the terminal that was showing has the keyboard.";
      case BY_SHORTCUT -> "Opened a terminal with Ctrl+Alt+T.";
      case BY_MENU -> "Opened a terminal from the desktop's menu.";
    };
  }
}
