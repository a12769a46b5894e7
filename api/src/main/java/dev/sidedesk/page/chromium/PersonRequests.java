package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Hands the person what a page asks of a browser's own interface, and the page their answer. */
record PersonRequests(Person person, BiConsumer<String, ObjectNode> tellPage) {
  /** It does not wait. */
  void handle(String kind, JsonNode data) {
    if (kind.equals("cursor")) person.showCursor(data.path("name").asText());
    if (!person.isActing()) return;
    switch (kind) {
      case "copied", "selection" -> person.copied(data.path("text").asText());
      case "menu" -> person.showMenu(data.path("link").asText());
      case "list" ->
          answer(
              "pickFromList",
              () ->
                  Json.object()
                      .put(
                          "index",
                          person.pick(
                              Json.texts(data.path("options")), data.path("selected").asInt())));
      case "calendar" ->
          answer(
              "pickDay", () -> Json.object().put("day", person.pickDay(data.path("day").asText())));
      default -> {}
    }
  }

  private void answer(String operation, Supplier<ObjectNode> asking) {
    Thread.startVirtualThread(() -> tellPage.accept(operation, asking.get()));
  }
}
