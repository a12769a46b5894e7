package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.base.Failure;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.WorkQueue;

/** Finds text in a page, and counts which match is selected. */
final class PageSearch {
  private final PageTab tab;
  private final Runnable onFound;
  private final FindBar bar;
  private final WorkQueue searches = new WorkQueue();
  private int match;

  PageSearch(PageTab tab, Runnable onFound, Runnable onClosed) {
    this.tab = tab;
    this.onFound = onFound;
    bar = new FindBar(this::find, onClosed);
  }

  FindBar bar() {
    return bar;
  }

  private void find(String text, int step) {
    searches.run(() -> {
      try {
        int count = tab.view().find(text, step);
        Fx.later(() -> {
          match = step == 0 || count == 0 ? 0 : Math.floorMod(match + step, count);
          bar.setResult(
              text.isEmpty() ? "" : count == 0 ? "No match" : (match + 1) + " of " + count);
          onFound.run();
        });
      } catch (Failure failure) {
        Fx.later(() -> bar.setResult("The page cannot be searched now"));
      }
    });
  }
}
