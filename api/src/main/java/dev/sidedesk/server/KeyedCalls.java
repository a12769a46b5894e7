package dev.sidedesk.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.desk.Answer;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.protocol.Actions;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.store.PrivateFiles;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs each keyed call at most once, also across a restart: its key is on disk before it starts.
 */
final class KeyedCalls {
  private static final Logger LOG = LoggerFactory.getLogger(KeyedCalls.class);
  private static final int RESULTS_KEPT = 256;
  private static final int KEYS_KEPT = 20_000;

  private record First(String request, Desk.Pending pending) {}

  private final Path file;
  private final SequencedMap<String, First> results = new LinkedHashMap<>();
  private final SequencedSet<String> started = new LinkedHashSet<>();

  KeyedCalls(Path file) {
    this.file = file;
    try {
      if (Files.exists(file)) started.addAll(Files.readAllLines(file, ISO_8859_1));
    } catch (IOException e) {
      LOG.warn("Could not read the keys of earlier calls", e);
    }
  }

  synchronized Desk.Pending once(
      Caller caller, String key, JsonNode request, Supplier<Desk.Pending> run) {
    String name = Text.digest(caller.owner() + "\0" + key);
    String digest = Text.digest(Json.write(request));
    First first = results.get(name);
    if (first != null) {
      if (!first.request().equals(digest))
        LOG.warn("A key came again with another request, and got the first result");
      return new Desk.Pending(
          first.pending().call(),
          first.pending().answer().thenApply(answer -> Answer.of(answer.json())));
    }
    if (changesSomething(request)) {
      if (started.contains(name)) {
        return refusal(
            caller,
            new Failure(
                ErrorCode.INTERRUPTED,
                "A call with this key had started, and its result is lost, most likely in a restart of the desk. It may or may not have had its effect, and was not run again. Look at the tab before repeating it."));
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
    Desk.Pending pending = run.get();
    results.put(name, new First(digest, pending));
    for (Iterator<First> oldest = results.values().iterator();
        results.size() > RESULTS_KEPT && oldest.hasNext(); ) {
      if (oldest.next().pending().answer().isDone()) oldest.remove();
    }
    return pending;
  }

  private static boolean changesSomething(JsonNode request) {
    try {
      return !Actions.onlyLooks(Actions.parse(request));
    } catch (Failure malformed) {
      return false;
    }
  }

  private void remember(String name) throws IOException {
    if (started.size() >= 2 * KEYS_KEPT) {
      while (started.size() > KEYS_KEPT) started.removeFirst();
      PrivateFiles.write(file, (String.join("\n", started) + "\n").getBytes(UTF_8), false);
    }
    Files.writeString(file, name + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    started.add(name);
  }

  private static Desk.Pending refusal(Caller caller, Failure why) {
    return new Desk.Pending(
        new Call(caller), CompletableFuture.completedFuture(Answer.failed(why)));
  }
}
