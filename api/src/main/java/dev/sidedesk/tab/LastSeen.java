package dev.sidedesk.tab;

import dev.sidedesk.call.Caller;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/**
 * What each agent was last shown of a tab, so that one agent's look hides no change from another.
 */
public final class LastSeen<T> {
  private static final int AGENTS_KEPT = 16;

  private final SequencedMap<String, T> byAgent = new LinkedHashMap<>();

  public synchronized Optional<T> by(Caller caller) {
    return Optional.ofNullable(byAgent.get(caller.viewer()));
  }

  /** What anyone was shown last. */
  public synchronized Optional<T> latest() {
    return Optional.ofNullable(byAgent.lastEntry()).map(Map.Entry::getValue);
  }

  public synchronized void put(Caller caller, T seen) {
    byAgent.putLast(caller.viewer(), seen);
    if (byAgent.size() > AGENTS_KEPT) byAgent.pollFirstEntry();
  }
}
