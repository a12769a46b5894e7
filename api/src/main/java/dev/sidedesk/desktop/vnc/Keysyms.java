package dev.sidedesk.desktop.vnc;

import dev.sidedesk.base.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** X's numbers for keys, which VNC uses. */
final class Keysyms {
  private static final Map<String, Integer> NAMED =
      Stream.of(
              "Backspace:ff08 Tab:ff09 Enter:ff0d Escape:ff1b Home:ff50 ArrowLeft:ff51 ArrowUp:ff52 ArrowRight:ff53 ArrowDown:ff54 PageUp:ff55 PageDown:ff56 End:ff57 Insert:ff63 ContextMenu:ff67 Shift:ffe1 Control:ffe3 CapsLock:ffe5 Alt:ffe9 Meta:ffeb Delete:ffff"
                  .split(" "))
          .collect(
              Collectors.toMap(
                  pair -> pair.replaceFirst(":.*", ""),
                  pair -> Integer.parseInt(pair.replaceFirst(".*:", ""), 16)));

  private Keysyms() {}

  /** A key's keysym; 0 for a key that has none. */
  static int of(Key key) {
    if (key.name().matches("F\\d+")) return 0xffbd + Integer.parseInt(key.name().substring(1));
    if (!key.isCharacter()) return NAMED.getOrDefault(key.name(), 0);
    int c = key.name().codePointAt(0);
    return c < 0x100 ? c : 0x01000000 | c;
  }

  /** The keysyms of the modifiers in a bit mask. */
  static List<Integer> held(int modifiers) {
    List<Integer> held = new ArrayList<>();
    for (String name : List.of("Control", "Alt", "Meta", "Shift"))
      if ((modifiers & Key.modifiers(List.of(name))) != 0) held.add(of(new Key(name, 0)));
    return held;
  }
}
