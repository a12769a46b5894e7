package dev.sidedesk.app.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Gathers the answers to a JSON-RPC batch, which go out as one array. The server's lock guards it.
 */
final class Batches {
  private record Batch(Set<JsonNode> awaited, ArrayNode answers) {}

  private final List<Batch> open = new ArrayList<>();
  private final Consumer<JsonNode> write;

  Batches(Consumer<JsonNode> write) {
    this.write = write;
  }

  void expect(JsonNode batch) {
    Set<JsonNode> ids =
        batch
            .valueStream()
            .filter(message -> message.has("method"))
            .map(message -> message.path("id"))
            .filter(id -> id.isTextual() || id.isNumber())
            .collect(Collectors.toSet());
    if (!ids.isEmpty()) open.add(new Batch(ids, Json.array()));
  }

  /** Keeps a message if it is an answer that a batch waits for. */
  boolean take(ObjectNode message) {
    JsonNode id = message.path("id");
    Optional<Batch> batch = open.stream().filter(each -> each.awaited().contains(id)).findFirst();
    batch.ifPresent(found -> found.answers().add(message));
    forget(id);
    return batch.isPresent();
  }

  /** Stops waiting for an answer, as for a cancelled call. */
  void forget(JsonNode id) {
    open.removeIf(batch -> {
      batch.awaited().remove(id);
      if (batch.awaited().isEmpty() && !batch.answers().isEmpty()) write.accept(batch.answers());
      return batch.awaited().isEmpty();
    });
  }
}
