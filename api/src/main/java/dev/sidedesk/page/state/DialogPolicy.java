package dev.sidedesk.page.state;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * How dialogs are answered. Unless a running step says otherwise they are dismissed, and a page
 * that objects to being left is left.
 */
public final class DialogPolicy {
  /** Answers a dialog; null dismisses it. */
  public interface Rule {
    @Nullable String answer(String kind, String message, String suggestion);
  }

  /** Several are in force only while one call waits and another passes it. */
  private final Deque<Rule> rules = new ConcurrentLinkedDeque<>();

  /** Puts a rule in force until it is lifted. */
  public void apply(Rule rule) {
    rules.add(rule);
  }

  public void lift(Rule rule) {
    rules.remove(rule);
  }

  public @Nullable String answer(String kind, String message, String suggestion) {
    return rules.peekLast() instanceof Rule rule
        ? rule.answer(kind, message, suggestion)
        : kind.equals("beforeunload") ? "" : null;
  }
}
