package dev.sidedesk.call.operation;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Text;
import java.util.List;
import java.util.Set;

/** Presses keys in order. */
public record Keys(
    @Doc(
            value =
                "Presses keys in order, such as [\"Tab\", \"Enter\", \"Ctrl+C\"]. Mod is ⌘ on macOS and Ctrl elsewhere.",
            brief = "Such as [\"Enter\",\"Ctrl+C\"]",
            secret = true)
        List<Key> keys)
    implements PageOperation, TerminalOperation, DesktopOperation {
  /** The keys that a terminal turns into SIGINT, SIGQUIT and SIGTSTP. */
  private static final Set<Key> SIGNALS =
      Set.of(new Key("c", Key.CTRL), new Key("\\", Key.CTRL), new Key("z", Key.CTRL));

  /** The keys that end a program's input or its task, but are ordinary input too. */
  private static final Set<Key> ENDINGS = Set.of(new Key("d", Key.CTRL), new Key("Escape", 0));

  /** Whether the key types a character, which may be part of a password. */
  public static boolean isText(Key key) {
    return key.isCharacter() && !key.has(Key.CTRL | Key.ALT | Key.META);
  }

  /** The characters that these keys type, one by one. */
  public List<String> texts() {
    return keys.stream().filter(Keys::isText).map(Key::name).toList();
  }

  /** The sentence for the report, with dots for characters if they are {@code hidden}. */
  public String pastTense(boolean hidden) {
    return "Pressed "
        + Text.line(Text.join(" ", keys, key -> hidden && isText(key) ? "•" : key.toString()), 200);
  }

  @Override
  public String describe() {
    return "press " + Text.count(keys.size(), "key");
  }

  @Override
  public QueuePriority priority(Kind kind) {
    if (kind == Kind.BROWSER) return QueuePriority.IN_ORDER;
    if (SIGNALS.containsAll(keys)) return QueuePriority.INTERRUPTING;
    return keys.stream().allMatch(key -> SIGNALS.contains(key) || ENDINGS.contains(key))
        ? QueuePriority.PASSING
        : QueuePriority.IN_ORDER;
  }
}
