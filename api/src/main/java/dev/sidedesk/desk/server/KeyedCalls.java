package dev.sidedesk.desk.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.Request;
import dev.sidedesk.tab.PendingCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Runs each keyed call at most once, also across a restart: its key is on disk before it starts.
 */
final class KeyedCalls {

  private static final long MOST_BYTES = 16 << 20;

  /** About what an entry costs beside its reply. */
  private static final int OVERHEAD_BYTES = 1024;

  private static final int KEYS_KEPT = 20_000;
  private static final Pattern NAME = Pattern.compile("\\p{XDigit}{24}");

  /** A finished call. Its reply is kept as text, which is a fraction of the tree's size. */
  private record Finished(String request, String reply) {
    long bytes() {
      return 2L * reply.length() + OVERHEAD_BYTES;
    }
  }

  private record Unfinished(String request, PendingCall pending) {}

  private final Path file;
  private final Map<String, Unfinished> running = new HashMap<>();
  private final SequencedMap<String, Finished> finished = new LinkedHashMap<>();
  private long bytes;
  private final SequencedSet<String> started = new LinkedHashSet<>();

  KeyedCalls(Path file, Consumer<String> trouble) {
    this.file = file;
    try {
      if (!Files.exists(file)) return;
      String text = Files.readString(file, ISO_8859_1);
      text.lines().filter(NAME.asMatchPredicate()).forEach(started::add);
      // After a torn line, the next key to be appended would be lost too.
      if (text.lines().anyMatch(line -> !line.isEmpty() && !NAME.matcher(line).matches())
          && StateFile.setAside(
              file, "is damaged, so a call that is sent again may run twice", trouble)) saveAll();
    } catch (IOException e) {
      trouble.accept(
          "The keys of calls from before the desk's restart could not be read ("
              + e
              + "), so a call that is sent again may run twice.");
    }
  }

  synchronized PendingCall once(
      Caller caller, String key, JsonNode written, Request request, Supplier<PendingCall> run) {
    String name = Text.digest(caller.owner() + "\0" + key);
    String digest = Text.digest(Json.write(sorted(written)));
    if (running.get(name) instanceof Unfinished first) {
      if (!first.request().equals(digest)) return keyReused(caller);
      return first.pending().map(answer -> FinishedReply.of(answer.json()));
    }
    if (finished.get(name) instanceof Finished first) {
      if (!first.request().equals(digest)) return keyReused(caller);
      return PendingCall.answered(caller, FinishedReply.of((ObjectNode) Json.read(first.reply())));
    }
    if (!request.onlyLooks()) {
      if (started.contains(name)) {
        return refusal(
            caller,
            new Failure(
                ErrorCode.INTERRUPTED,
                "A call with this key had started, and its result is lost, in a restart of the desk or to newer results. It may or may not have had its effect, and was not run again. Look at the tab before repeating it."));
      }
      try {
        remember(name);
      } catch (IOException e) {
        return refusal(
            caller,
            new Failure(
                ErrorCode.NOT_SAVED,
                "The call was not run, because its key could not be saved in "
                    + file
                    + ". Free some space there."));
      }
    }
    PendingCall pending = run.get();
    running.put(name, new Unfinished(digest, pending));
    var _ =
        pending
            .answer()
            .thenAccept(answer -> finish(name, new Finished(digest, Json.write(answer.json()))));
    return pending;
  }

  private static PendingCall keyReused(Caller caller) {
    return refusal(
        caller,
        Failure.malformed(
            "This key was already used for a different request, so nothing was run. Give each call a key of its own."));
  }

  /**
   * The JSON with its fields in one order, since a client may write the same request in another.
   */
  private static JsonNode sorted(JsonNode json) {
    if (json.isArray()) return Json.array(json, KeyedCalls::sorted);
    if (!json.isObject()) return json;
    ObjectNode copy = Json.object();
    json.propertyStream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(field -> copy.set(field.getKey(), sorted(field.getValue())));
    return copy;
  }

  private synchronized void finish(String name, Finished result) {
    running.remove(name);
    finished.put(name, result);
    bytes += result.bytes();
    // The newest stays whatever its size, since it is the one that a cut-off client comes back for.
    while (bytes > MOST_BYTES && finished.size() > 1)
      bytes -= finished.pollFirstEntry().getValue().bytes();
  }

  /** A cleaner of temporary files may be removing the folder at this very moment. */
  private void remember(String name) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        append(name);
        return;
      } catch (NoSuchFileException removed) {
        if (tries == 5) throw removed;
      }
    }
  }

  private void append(String name) throws IOException {
    if (started.size() >= 2 * KEYS_KEPT) {
      while (started.size() > KEYS_KEPT) started.removeFirst();
      saveAll();
    } else if (!Files.exists(file)) saveAll();
    Files.writeString(file, name + "\n", StandardOpenOption.APPEND);
    started.add(name);
  }

  private static PendingCall refusal(Caller caller, Failure why) {
    return PendingCall.answered(caller, FinishedReply.failed(why));
  }

  synchronized void saveAll() throws IOException {
    PrivateFiles.write(file, (String.join("\n", started) + "\n").getBytes(UTF_8), false);
  }
}
