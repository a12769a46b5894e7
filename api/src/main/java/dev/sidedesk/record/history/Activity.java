package dev.sidedesk.record.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.client.Spawn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What agents did in one project and how it went, in words for the person, and each flow's last
 * result. It is kept on disk.
 */
public final class Activity {
  public static final int KEPT = 5000;

  /** The words of a verification's row, before its verdict. */
  public static final String VERIFIED = "Verified the work: ";

  private static final String REVIEWED = "You marked the work as reviewed";
  private static final long SAVE_MILLIS = 300;

  /**
   * One thing that an agent did or tried. {@code why} says what went wrong, where the words do not.
   */
  public record Row(Instant time, String tab, String words, boolean failed, String why) {}

  /**
   * A flow's last replay. {@code failedStep} is 0 if it passed, or failed before its first step.
   */
  public record FlowResult(Instant time, boolean passed, int failedStep) {}

  private final StateFile file;
  private final UnaryOperator<String> mask;
  private final Runnable onChange;
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, FlowResult> flows = new TreeMap<>();
  private final AtomicBoolean saveDue = new AtomicBoolean();

  /** The rows as last written, so that each is masked once. It is also the lock for writing. */
  private final Map<Row, ObjectNode> written = new HashMap<>();

  /** {@code mask} takes credentials out of what goes into the file. */
  public Activity(
      Path ownerFolder, UnaryOperator<String> mask, Consumer<String> onProblem, Runnable onChange) {
    this.mask = mask;
    this.onChange = onChange;
    file = new StateFile(ownerFolder.resolve("activity.json"), StoredFormat.ACTIVITY, onProblem);
    JsonNode saved = file.read();
    for (JsonNode row : saved.path("rows"))
      rows.add(
          new Row(
              Instant.ofEpochMilli(row.path("time").asLong()),
              "",
              row.path("words").asText(),
              row.path("failed").asBoolean(),
              row.path("why").asText()));
    saved
        .path("flows")
        .forEachEntry((name, result) ->
            flows.put(
                name,
                new FlowResult(
                    Instant.ofEpochMilli(result.path("time").asLong()),
                    result.path("passed").asBoolean(),
                    result.path("failed_step").asInt())));
  }

  /** Adds a row. One that tells of the same step replaces it, unless that has failed already. */
  public void put(Row row) {
    synchronized (this) {
      int at =
          IntStream.iterate(rows.size() - 1, i -> i >= 0, i -> i - 1)
              .filter(i ->
                  rows.get(i).time().equals(row.time())
                      && rows.get(i).tab().equals(row.tab())
                      && rows.get(i).words().equals(row.words()))
              .findFirst()
              .orElse(-1);
      if (at < 0) rows.add(row);
      else if (!rows.get(at).failed()) rows.set(at, row);
      if (rows.size() > KEPT) rows.removeFirst();
    }
    changed();
  }

  /** The rows, newest first. */
  public synchronized List<Row> rows() {
    return List.copyOf(rows.reversed());
  }

  public synchronized int size() {
    return rows.size();
  }

  /** Notes a flow's result; null forgets it. */
  public void setFlowResult(String name, @Nullable FlowResult result) {
    synchronized (this) {
      if (result != null) flows.put(name, result);
      else if (flows.remove(name) == null) return;
    }
    changed();
  }

  public synchronized Optional<FlowResult> flowResult(String name) {
    return Optional.ofNullable(flows.get(name));
  }

  private void changed() {
    onChange.run();
    if (saveDue.compareAndSet(false, true))
      Thread.startVirtualThread(() -> {
        // The whole file is written each time, so a long one is written less often.
        Spawn.pause(SAVE_MILLIS + size() / 5);
        flush();
      });
  }

  /** Writes what has changed, now. */
  public void flush() {
    synchronized (written) {
      if (!saveDue.getAndSet(false)) return;
      ObjectNode json = Json.object();
      List<Row> now;
      synchronized (this) {
        now = List.copyOf(rows);
        flows.forEach((name, result) ->
            json.withObjectProperty("flows")
                .putObject(name)
                .put("time", result.time().toEpochMilli())
                .put("passed", result.passed())
                .put("failed_step", result.failedStep()));
      }
      written.keySet().retainAll(Set.copyOf(now));
      json.set("rows", Json.array(now, row -> written.computeIfAbsent(row, this::masked)));
      file.save(json);
    }
  }

  private ObjectNode masked(Row row) {
    return Json.object()
        .put("time", row.time().toEpochMilli())
        .put("words", mask.apply(row.words()))
        .put("failed", row.failed())
        .put("why", mask.apply(row.why()));
  }

  public void markReviewed() {
    put(new Row(Instant.now(), "", REVIEWED, false, ""));
  }

  /** The rows since the work was last marked as reviewed, newest first. */
  public synchronized List<Row> unreviewed() {
    return rows.reversed().stream().takeWhile(row -> !row.words().equals(REVIEWED)).toList();
  }

  /** The failures among some rows, newest first, that no passed verification has followed. */
  public static long openFailures(List<Row> rows) {
    return rows.stream()
        .takeWhile(row -> !row.words().equals(VERIFIED + "passed"))
        .filter(Row::failed)
        .count();
  }
}
