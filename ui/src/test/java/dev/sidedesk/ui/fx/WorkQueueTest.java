package dev.sidedesk.ui.fx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
  @Test
  void workRunsInOrderPastAFailureAndALaneKeepsOnlyItsLatest() throws Exception {
    WorkQueue queue = new WorkQueue();
    WorkQueue moves = queue.latestOnly();
    List<String> done = new ArrayList<>();
    CompletableFuture<Boolean> start = new CompletableFuture<>();
    CompletableFuture<List<String>> end = new CompletableFuture<>();
    queue.run(start::join);
    queue.run(() -> done.add("press"));
    moves.run(() -> done.add("move 1"));
    moves.run(() -> done.add("move 2"));
    queue.run(() -> {
      throw new Failure(ErrorCode.BUSY, "The page is busy.");
    });
    queue.run(() -> done.add("release"));
    queue.run(() -> end.complete(done));
    start.complete(true);
    assertThat(end.get(20, TimeUnit.SECONDS)).containsExactly("press", "move 2", "release");
  }
}
