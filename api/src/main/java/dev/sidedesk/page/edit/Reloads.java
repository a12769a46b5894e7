package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.os.FileOpens;
import dev.sidedesk.page.handler.ActionSettler;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.tab.StepContext;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The reloads of one {@code wait_edit}, none of which sends a form again. */
final class Reloads {
  private static final int MOST = 4;

  private final PageContext context;
  private final StepContext step;
  private final ServerEvidence server;
  private final long startTime = System.currentTimeMillis();
  private int count;
  private long time;
  private boolean swapped;

  Reloads(PageContext context, ServerEvidence server) {
    this.context = context;
    this.server = server;
    step = context.step();
  }

  boolean isEmpty() {
    return count == 0;
  }

  boolean areUsedUp() {
    return count >= MOST;
  }

  /** When the last one ended, or 0. */
  long time() {
    return time;
  }

  /** Whether the style sheets were swapped in place of one. */
  boolean swapped() {
    return swapped;
  }

  /** {@code hopeless} ends the wait for a document that is not going to come. */
  void reload(List<Edit> edits, BooleanSupplier hopeless) {
    count++;
    ActionSettler settler = context.beginAction();
    if (context.page().answersForm()) {
      // A reload would send the form again, so only what can be replaced in the page is.
      count = MOST;
      swapped = true;
      context.frames().inAll("swapStyleSheets", Json.object(), Boolean.class);
      settle(settler);
    } else {
      try (FileOpens opens =
          new FileOpens(edits.stream().map(edit -> edit.file().path()).toList())) {
        context.frames().engine().reload();
        step.whileWaiting(() ->
            step.deadline()
                .poll(8, () -> !context.page().document().loading || hopeless.getAsBoolean()));
        if (context.page().document().loading) return;
        // A server that is restarting may take the connection and drop it.
        if (!settle(settler) && System.currentTimeMillis() - startTime < EditWait.WORK_MILLIS) {
          count--;
          step.whileWaiting(() -> step.deadline().sleep(EditWait.HOT_MILLIS));
        }
        server.opened(opens.all());
      }
    }
    time = System.currentTimeMillis();
  }

  /**
   * False if a load failed. A server that goes down in the middle of one is waited for like any
   * other.
   */
  static boolean settle(ActionSettler settler) {
    try {
      settler.await();
      return true;
    } catch (Failure failure) {
      if (!failure.is(ErrorCode.LOAD_FAILED)) throw failure;
      return false;
    }
  }
}
