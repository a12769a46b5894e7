package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.page.PageTab;
import java.util.HashMap;
import java.util.Map;

/** Knows when a replay's pages are ready for input. */
final class Hydration {
  /**
   * A page that has answered so many times in a row with no script under way has its handlers in
   * place.
   */
  private static final int HYDRATED_ROUNDS = 10;

  /** The last code that each page was seen to have run. */
  private final Map<PageTab, String> hydrated = new HashMap<>();

  /**
   * Waits until the scripts that a page has asked for have run. It counts the page's answers and
   * not the clock, since on a busy machine a module's imports are asked for long after it has
   * arrived.
   */
  void await(PageTab page, Deadline limit) {
    PageProbe probe = page.probe(true);
    String last = probe.lastCode();
    if (last.equals(hydrated.get(page))) return;

    for (int calm = 0;
        calm < HYDRATED_ROUNDS && !limit.passed() && !page.isClosed();
        limit.sleep(25)) {
      var _ = probe.view();
      calm = !probe.isFetchingCode() && probe.lastCode().equals(last) ? calm + 1 : 0;
      last = probe.lastCode();
    }
    hydrated.put(page, last);
  }
}
