package dev.sidedesk.desktop;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Scroll;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desktop.vnc.Vnc;
import dev.sidedesk.desktop.x11.XWindow;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An agent's pointer and keys on a desktop, for one step. After each action it waits for the screen
 * to come to rest.
 */
final class DesktopInput {
  private static final int MOST_TYPED = 10_000;
  private final StepContext context;
  private final DesktopBackend backend;
  private final Vnc vnc;
  private final ScreenText screenText;
  private final Call call;

  DesktopInput(DesktopBackend backend, Vnc vnc, ScreenText screenText, StepContext context) {
    this.context = context;
    this.backend = backend;
    this.vnc = vnc;
    this.screenText = screenText;
    this.call = context.call();
  }

  /** Acts, waits for the screen to change and to be still again, and says whether it changed. */
  boolean settling(double patience, Runnable action) {
    long before = vnc.screen().version();
    action.run();
    vnc.refresh(call);
    if (!vnc.changed()
        .await(call.deadline().inner(patience), () -> vnc.screen().version() != before))
      return false;
    for (Deadline most = call.deadline().inner(1.5); !most.passed(); ) {
      long seen = vnc.screen().version();
      if (!vnc.changed().await(call.deadline().inner(0.15), () -> vnc.screen().version() != seen))
        break;
    }
    return true;
  }

  /** Sends input, and says whether the screen changed. */
  private boolean send(Runnable input) {
    context.noteInput();
    return settling(0.4, input);
  }

  DesktopResult hover(Hover hover) {
    Point at = screenText.locate(hover.hover(), call);
    return new DesktopResult.Pointed(
        hover, at, at, send(() -> vnc.pointer(Motion.MOVE, at, 0, 0, 0)));
  }

  DesktopResult click(Click click) {
    Point at = screenText.locate(click.click(), call);
    return new DesktopResult.Pointed(
        click,
        at,
        at,
        send(() -> click(at, click.buttonNumber(), click.clicks(), click.modifierMask())));
  }

  DesktopResult drag(Drag drag) {
    Point from = screenText.locate(drag.drag(), call);
    Point to = screenText.locate(drag.to(), call);
    return new DesktopResult.Pointed(drag, from, to, send(() -> glide(from, to)));
  }

  void click(Point at, int button, int count, int modifiers) {
    vnc.pointer(Motion.MOVE, at, 0, 0, 0);
    for (int click = 1; click <= count; click++) {
      Spawn.pause(20);
      vnc.pointer(Motion.PRESS, at, button, click, modifiers);
      Spawn.pause(20);
      vnc.pointer(Motion.RELEASE, at, button, click, modifiers);
    }
  }

  private void glide(Point from, Point to) {
    vnc.pointer(Motion.MOVE, from, 0, 0, 0);
    vnc.pointer(Motion.PRESS, from, 0, 1, 0);
    for (int i = 1; i <= 12; i++) {
      Spawn.pause(20);
      vnc.pointer(
          Motion.DRAG,
          new Point(
              from.x() + (to.x() - from.x()) * i / 12, from.y() + (to.y() - from.y()) * i / 12),
          0,
          0,
          0);
    }
    Spawn.pause(50);
    vnc.pointer(Motion.RELEASE, to, 0, 1, 0);
  }

  /**
   * Turns the wheel over {@code hover}, or over a TARGET that follows the direction, else in the
   * middle of the front window.
   */
  DesktopResult scroll(Scroll scroll) {
    String order = scroll.scroll().strip().toLowerCase(Locale.ROOT);
    Matcher parts =
        Pattern.compile("(?s)(up|down|top|bottom|left|right)?\\s*(?:at\\s+)?(.*)").matcher(order);
    // Both groups may be empty, so it matches any text.
    var _ = parts.matches();
    String way = requireNonNullElse(parts.group(1), "down");
    String target =
        parts.group(2).isEmpty()
            ? context.step().find(Hover.class).map(Hover::hover).orElse(null)
            : parts.group(2);
    Box front =
        backend
            .windowsIfKnown()
            .flatMap(all -> all.stream().findFirst())
            .map(XWindow::box)
            .orElse(new Box(0, 0, vnc.size().width(), vnc.size().height()));
    Point at = target != null ? screenText.locate(target, call) : front.center();
    double distance =
        (way.matches("top|bottom") ? 8000 : 200) * (way.matches("up|top|left") ? -1 : 1);
    boolean sideways = way.matches("left|right");
    return new DesktopResult.Scrolled(
        way, at, send(() -> vnc.wheel(at, sideways ? distance : 0, sideways ? 0 : distance)));
  }

  /** The title of the window that keys go to; null where VNC does not tell. */
  private @Nullable String receiver() {
    if (!(backend instanceof HiddenDisplay display)) return null;
    for (XWindow window : display.windows()) if (window.focused()) return window.title();
    throw new Failure(
        ErrorCode.NO_FOCUS,
        "No window has the keyboard, so nothing was typed. Use \"launch\" or \"focus\" first.");
  }

  DesktopResult type(String given) {
    String text = context.reveal(given, null).replace("\r\n", "\n");
    if (text.length() > MOST_TYPED)
      throw Failure.limit(
          "A desktop takes "
              + MOST_TYPED
              + " characters at a time. Put more in \"clipboard\" and paste it.");
    if (text.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t'))
      throw Failure.malformed(
          "\"type\" takes no control characters but \\n and \\t. Use \"keys\".");
    String window = receiver();
    // Pixels do not show what is a password field, so only a saved secret stays off the record.
    context.allowRecording(given);
    screenText.typed(text);
    if (!(backend instanceof HiddenDisplay) && text.chars().anyMatch(c -> c > 0x7E))
      call.reply()
          .say(
              "A VNC server silently drops characters outside ASCII once it has no spare keys for them, so check that they arrived. \"clipboard\" always takes them.");
    return new DesktopResult.Typed(
        given.codePointCount(0, given.length()),
        window,
        send(() -> press(text.codePoints().mapToObj(Vnc::keyFor).toList())));
  }

  DesktopResult keys(Keys keys) {
    keys.texts().forEach(context::allowRecording);
    return new DesktopResult.Pressed(keys, send(() -> press(keys.keys())));
  }

  private void press(List<Key> keys) {
    Set<String> mapped = new HashSet<>();
    int room = 0;
    for (int i = 0; i < keys.size(); i++) {
      Key key = keys.get(i);
      if (backend instanceof HiddenDisplay display
          && isForeign(key)
          && !mapped.contains(key.name())) {
        if (mapped.size() >= room) {
          vnc.refresh(call);
          room =
              display.spareKeys(
                  (int) keys.stream().skip(i).filter(DesktopInput::isForeign).distinct().count());
          mapped.clear();
          if (room == 0)
            throw new Failure(
                ErrorCode.NOT_KEPT,
                "The desktop's keyboard has no key left for "
                    + Text.quote(key.name(), 4)
                    + ". Put the text in \"clipboard\" and paste it.");
        }
        mapped.add(key.name());
      }
      vnc.press(key);
      call.deadline().check();
      Spawn.pause(isForeign(key) ? 12 : 1);
    }
  }

  private static boolean isForeign(Key key) {
    return key.isCharacter() && key.name().codePointAt(0) > 0x7E;
  }
}
