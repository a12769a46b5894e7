package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.client.Address;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Trusted pointer and key input for one page. */
final class InputDispatcher {
  private static final List<String> BUTTONS = List.of("left", "middle", "right");
  private static final String MARKS = "-=[]\\;',./`";
  private static final List<String> MARK_KEYS =
      List.of(
          "Minus:189 Equal:187 BracketLeft:219 BracketRight:221 Backslash:220 Semicolon:186 Quote:222 Comma:188 Period:190 Slash:191 Backquote:192"
              .split(" "));
  private static final Map<String, Integer> NAMED =
      Stream.of(
              "Backspace:8 Tab:9 Enter:13 Shift:16 Control:17 Alt:18 CapsLock:20 Escape:27 PageUp:33 PageDown:34 End:35 Home:36 ArrowLeft:37 ArrowUp:38 ArrowRight:39 ArrowDown:40 Insert:45 Delete:46 Meta:91 ContextMenu:93"
                  .split(" "))
          .collect(
              Collectors.toMap(
                  pair -> pair.replaceFirst(":.*", ""),
                  pair -> Integer.parseInt(pair.replaceFirst(".*:", ""))));

  /**
   * On macOS the menu bar, which a headless browser lacks, turns these keys into editing commands.
   */
  private static final Map<String, String> MAC_COMMANDS =
      Map.of(
          "a",
          "selectAll",
          "c",
          "copy",
          "x",
          "cut",
          "v",
          "paste",
          "z",
          "undo",
          "Z",
          "redo",
          "ArrowUp",
          "moveToBeginningOfDocument",
          "ArrowDown",
          "moveToEndOfDocument",
          "ArrowLeft",
          "moveToBeginningOfLine",
          "ArrowRight",
          "moveToEndOfLine");

  private final PageSession session;
  private final BooleanSupplier leaving;
  private volatile @Nullable JsonNode dragged;
  private boolean entered;

  /** Input is given in the pixels of the picture, of which a CSS pixel takes this many. */
  volatile double density = 1;

  /** {@code leaving} says that the document is on its way out, and may never confirm the input. */
  InputDispatcher(PageSession session, BooleanSupplier leaving) {
    this.session = session;
    this.leaving = leaving;
  }

  /** The page began an HTML5 drag, which is ours to carry on. */
  void dragStarted(JsonNode data) {
    dragged = data;
  }

  private void send(String method, ObjectNode params) {
    // Input that makes the page navigate or close is delivered, yet may never be confirmed.
    var _ = session.await(session.send(method, params), leaving);
  }

  private static ObjectNode event(String type, int modifiers) {
    Key held = new Key("", modifiers);
    return Json.object()
        .put("type", type)
        .put(
            "modifiers",
            (held.has(Key.ALT) ? 1 : 0)
                | (held.has(Key.CTRL) ? 2 : 0)
                | (held.has(Key.META) ? 4 : 0)
                | (held.has(Key.SHIFT) ? 8 : 0));
  }

  private ObjectNode event(String type, Point at, int modifiers) {
    return event(type, modifiers).put("x", at.x() * density).put("y", at.y() * density);
  }

  synchronized void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    JsonNode data = dragged;
    if (data != null && (motion == Motion.DRAG || motion == Motion.RELEASE)) {
      if (!entered)
        send("Input.dispatchDragEvent", event("dragEnter", at, modifiers).set("data", data));
      send("Input.dispatchDragEvent", event("dragOver", at, modifiers).set("data", data));
      entered = motion == Motion.DRAG;
      if (entered) return;
      dragged = null;
      send("Input.dispatchDragEvent", event("drop", at, modifiers).set("data", data));
      return;
    }
    String type =
        switch (motion) {
          case MOVE, DRAG -> "mouseMoved";
          case PRESS -> "mousePressed";
          case RELEASE -> "mouseReleased";
        };
    boolean held = motion == Motion.PRESS || motion == Motion.DRAG;
    send(
        "Input.dispatchMouseEvent",
        event(type, at, modifiers)
            .put("button", motion == Motion.MOVE ? "none" : BUTTONS.get(button))
            .put("buttons", held ? List.of(1, 4, 2).get(button) : 0)
            .put("force", held ? 0.5 : 0)
            .put("clickCount", clicks));
  }

  void wheel(Point at, double right, double down) {
    wheel(at, right, down, 0);
  }

  void wheel(Point at, double right, double down, int modifiers) {
    send(
        "Input.dispatchMouseEvent",
        event("mouseWheel", at, modifiers).put("deltaX", right).put("deltaY", down));
  }

  void dragIn(PageMirror.DragPhase phase, Point at, PageMirror.Dragged content) {
    ObjectNode data = Json.object().put("dragOperationsMask", 1);
    data.set("files", Json.array(content.files().stream().map(Path::toString).toList()));
    ArrayNode items = data.putArray("items");
    if (content.files().isEmpty())
      items.addObject().put("mimeType", "text/plain").put("data", content.text());
    String type =
        switch (phase) {
          case ENTER -> "dragEnter";
          case OVER -> "dragOver";
          case DROP -> "drop";
          case CANCEL -> "dragCancel";
        };
    send("Input.dispatchDragEvent", event(type, at, 0).set("data", data));
  }

  void compose(String text, int caret) {
    send(
        "Input.imeSetComposition",
        Json.object().put("text", text).put("selectionStart", caret).put("selectionEnd", caret));
  }

  void insert(String text) {
    if (text.equals("\n")) press(new Key("Enter", 0));
    else send("Input.insertText", Json.object().put("text", text));
  }

  void press(Key key) {
    keyDown(key, false);
    keyUp(key);
  }

  void keyDown(Key key, boolean repeats) {
    String name = key.name();
    String text =
        key.has(Key.CTRL | Key.META | Key.ALT)
            ? ""
            : key.isCharacter() ? name : name.equals("Enter") ? "\r" : "";
    ObjectNode down =
        event(text.isEmpty() ? "rawKeyDown" : "keyDown", key)
            .put("text", text)
            .put("autoRepeat", repeats);
    if (Address.MAC && key.has(Key.META) && MAC_COMMANDS.containsKey(name))
      down.putArray("commands").add(MAC_COMMANDS.get(name));
    send("Input.dispatchKeyEvent", down);
  }

  void keyUp(Key key) {
    send("Input.dispatchKeyEvent", event("keyUp", key));
  }

  private static ObjectNode event(String type, Key key) {
    String name = key.name();
    boolean shifted =
        key.isCharacter() && (Key.SHIFTED.contains(name) || Character.isUpperCase(name.charAt(0)));
    String physical = physical(key);
    return event(type, key.modifiers() | (shifted ? Key.SHIFT : 0))
        .put("key", name)
        .put("code", physical.replaceFirst(":.*", ""))
        .put("windowsVirtualKeyCode", Integer.parseInt(physical.replaceFirst(".*:", "")));
  }

  /** The DOM's code and the virtual key of what gives this on a US keyboard, as CODE:NUMBER. */
  private static String physical(Key key) {
    String name = key.name();
    if (name.matches("F\\d+")) return name + ":" + (111 + Integer.parseInt(name.substring(1)));
    if (!key.isCharacter())
      return name
          + (name.matches("Shift|Control|Alt|Meta") ? "Left:" : ":")
          + NAMED.getOrDefault(name, 0);
    char c =
        Key.SHIFTED.contains(name)
            ? Key.PLAIN.charAt(Key.SHIFTED.indexOf(name))
            : Character.toUpperCase(name.charAt(0));
    if (MARKS.indexOf(c) >= 0) return MARK_KEYS.get(MARKS.indexOf(c));
    return c == ' '
        ? "Space:32"
        : c >= 0x80 ? ":0" : (Character.isDigit(c) ? "Digit" : "Key") + c + ":" + (int) c;
  }
}
