package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Hands the person what a page asks of a browser's own interface, and the page their answer. */
record PersonRequests(Person person, BiConsumer<String, ObjectNode> tellPage) {
  /** It does not wait. */
  void handle(String kind, JsonNode data) {
    if (kind.equals("pointer"))
      person.showAtPointer(data.path("cursor").asText(), data.path("tooltip").asText());
    if (!person.isActing()) return;
    switch (kind) {
      case "copied", "selection" -> person.copied(data.path("text").asText());
      case "menu" -> person.showMenu(Records.read(data, Person.MenuTarget.class, kind));
      case "list" ->
          answer(() -> {
            int index = person.pick(Records.read(data, Person.OptionList.class, kind));
            return index < 0 ? "" : String.valueOf(index);
          });
      case "calendar" -> answer(() -> person.pickDay(Records.read(data, Person.Days.class, kind)));
      case "palette" -> answer(() -> person.pickColour(data.path("colour").asText()));
      default -> {}
    }
  }

  private void answer(Supplier<String> asking) {
    Thread.startVirtualThread(
        () -> tellPage.accept("picked", Json.object().put("answer", asking.get())));
  }
}
