package dev.sidedesk.workflow.wake;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.call.Caller;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/** Which agent last worked in each of a project's tabs, and in the project. */
final class Workers {
  private static final int KEPT = 300;

  /** A script has no process to watch, so it counts as there for this long after a call. */
  private static final double SCRIPT_SECONDS = 60;

  private record Visit(String tab, String agent) {}

  private final SequencedMap<Visit, AgentHost> visits = new LinkedHashMap<>();
  private volatile Deadline script = Deadline.in(0);

  /** The tab is empty for a call on none. */
  synchronized void note(Caller caller, String tab) {
    AgentHost.of(caller)
        .ifPresentOrElse(
            host -> visits.putLast(new Visit(tab, host.key()), host),
            () -> script = Deadline.in(SCRIPT_SECONDS));
    if (visits.size() > KEPT) visits.pollFirstEntry();
  }

  boolean hasScript() {
    return !script.passed();
  }

  /** The running agent that last worked in the tab, else in the project. */
  Optional<AgentHost> last(String tab) {
    List<AgentHost> candidates;
    synchronized (this) {
      candidates =
          visits.reversed().entrySet().stream()
              .sorted(
                  Comparator.comparing(visit -> tab.isEmpty() || !visit.getKey().tab().equals(tab)))
              .map(Map.Entry::getValue)
              .distinct()
              .toList();
    }
    return candidates.stream().filter(AgentHost::isRunning).findFirst();
  }
}
