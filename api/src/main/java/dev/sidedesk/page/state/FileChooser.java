package dev.sidedesk.page.state;

import dev.sidedesk.base.Signal;
import dev.sidedesk.tab.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Answers the file choosers that an agent's action opens. */
public final class FileChooser {
  private final AtomicReference<List<Path>> offered = new AtomicReference<>(List.of());
  private final Signal taken = new Signal();

  /** Runs an action during which a chooser gets these files, and says whether one took them. */
  public boolean offer(List<Path> files, Call call, Runnable action) {
    offered.set(files);
    try {
      action.run();
      // An engine in another process reports the chooser a moment after the click.
      return taken.await(call.deadline().inner(1), () -> offered.get().isEmpty());
    } finally {
      offered.set(List.of());
    }
  }

  public List<Path> take() {
    List<Path> files = offered.getAndSet(List.of());
    taken.fire();
    return files;
  }
}
