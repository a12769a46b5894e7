package dev.sidedesk.record.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One owner's calls as JSON Lines, rotated over two files of about 1 MB. Callers redact each entry
 * first.
 */
public final class Journal {
  private static final Logger LOG = LoggerFactory.getLogger(Journal.class);

  private static final long MOST_BYTES = 1 << 20;
  private static final int MOST_UNWRITTEN = 1000;

  private final Path file;
  private final Path older;

  private final Consumer<String> onProblem;

  /** The lines that could not be written yet, oldest first. */
  private final Deque<String> unwritten = new ArrayDeque<>();

  private boolean failing;

  /** {@code onProblem} is told, in a sentence, when calls start to go unrecorded. */
  public Journal(Path ownerFolder, Consumer<String> onProblem) {
    this.onProblem = onProblem;
    file = ownerFolder.resolve("journal.jsonl");
    older = ownerFolder.resolve("journal.1.jsonl");
  }

  /** The journal entry for a call and its reply, with long texts cut. */
  public static ObjectNode entry(JsonNode request, JsonNode reply) {
    JsonNode brief = Json.mapText(request, text -> Text.cut(text, 1000));
    if (Json.write(brief).length() > 20_000)
      brief = Json.object().put("action", brief.path("action").asText());
    ObjectNode entry =
        Json.object()
            .put("version", StoredFormat.JOURNAL_LINE.version())
            .put("time", Instant.now().toString())
            .put("ok", reply.path("ok").asBoolean())
            .put("text", Text.cutMiddle(reply.path("text").asText(), 3000, ""))
            .set("request", brief);
    Stream.of("tab", "path", "exit_code")
        .filter(reply::has)
        .forEach(field -> entry.set(field, reply.get(field)));
    return entry;
  }

  public synchronized void add(JsonNode request, JsonNode reply) {
    unwritten.add(Json.write(entry(request, reply)));
    if (unwritten.size() > MOST_UNWRITTEN) unwritten.removeFirst();
    try {
      flush();
    } catch (IOException e) {
      if (failing) return;
      failing = true;
      LOG.warn("Could not write the journal: {}", e.toString());
      onProblem.accept(
          "The journal could not be written ("
              + e
              + "), so `sidedesk report` will lack calls until it can. The last "
              + MOST_UNWRITTEN
              + " wait in memory.");
      Thread.startVirtualThread(this::retryUntilFlushed);
    }
  }

  private void retryUntilFlushed() {
    while (true) {
      Spawn.pause(1000);
      synchronized (this) {
        try {
          flush();
          failing = false;
          return;
        } catch (IOException stillFailing) {
          // The owner has been told.
        }
      }
    }
  }

  private void flush() throws IOException {
    for (; !unwritten.isEmpty(); unwritten.removeFirst()) {
      if (file.toFile().length() > MOST_BYTES)
        Files.move(file, older, StandardCopyOption.REPLACE_EXISTING);
      if (!Files.exists(file)) PrivateFiles.write(file, new byte[0], false);
      // The break comes first, so that a line torn by a crash does not spoil the next.
      Files.write(file, ("\n" + unwritten.getFirst()).getBytes(UTF_8), StandardOpenOption.APPEND);
    }
  }

  /** The entries, oldest first. Damaged lines stay in the file, and are reported. */
  public List<JsonNode> entries() throws IOException {
    List<JsonNode> entries = new ArrayList<>();
    for (Path each : List.of(older, file)) {
      if (!Files.exists(each)) continue;
      List<String> lines =
          new String(Files.readAllBytes(each), UTF_8)
              .lines()
              .filter(line -> !line.isEmpty())
              .toList();
      List<JsonNode> sound =
          lines.stream().map(Journal::parse).filter(StoredFormat.JOURNAL_LINE::fits).toList();
      entries.addAll(sound);
      if (sound.size() < lines.size())
        onProblem.accept(
            each
                + " has "
                + Text.count(lines.size() - sound.size(), "damaged line")
                + ", left out here.");
    }
    return entries;
  }

  private static JsonNode parse(String line) {
    try {
      return Json.read(line);
    } catch (Failure torn) {
      return MissingNode.getInstance();
    }
  }
}
