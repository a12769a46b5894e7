package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * One seeded change to the shape of some JSON.
 *
 * @param retyped whether a value became one of another type, which no reader may take silently
 */
record Damage(String text, boolean retyped) {
  private static final List<JsonNode> VALUES =
      Json.read(
"""
[null, {}, [], [{}], [null], {"x": []}, "", "x", "w9", "c0", "\\u0000", "\\ud83d", -1, 1e400, 99999999999, 0.5, true]\
""")
          .valueStream()
          .toList();

  /** Half of a surrogate pair can only be written as an escape. */
  Damage {
    text = text.replace("\ud83d", "\\ud83d");
  }

  private record Place(ContainerNode<?> parent, String name, int index) {}

  static Damage to(String sound, Random random) {
    JsonNode json = Json.read(sound);
    List<Place> places = new ArrayList<>();
    collect(json, places);
    Place place = places.get(random.nextInt(places.size()));
    JsonNode value = VALUES.get(random.nextInt(VALUES.size()));
    int how = random.nextInt(12);
    if (how == 0)
      return new Damage(
          random.nextBoolean()
              ? Json.write(value)
              : sound.substring(0, 1 + random.nextInt(sound.length() - 1)),
          true);
    JsonNode old;
    if (place.parent() instanceof ArrayNode list) {
      old = list.get(place.index());
      if (how < 3) list.remove(place.index());
      else if (how == 3) list.add(old);
      else list.set(place.index(), value);
    } else {
      ObjectNode object = (ObjectNode) place.parent();
      old = object.get(place.name());
      if (how <= 3) object.remove(place.name());
      else object.set(place.name(), value);
    }
    return new Damage(
        Json.write(json), how > 3 && !value.isNull() && value.getNodeType() != old.getNodeType());
  }

  private static void collect(JsonNode json, List<Place> places) {
    if (json instanceof ArrayNode list)
      for (int i = 0; i < list.size(); i++) places.add(new Place(list, "", i));
    if (json instanceof ObjectNode object)
      object.fieldNames().forEachRemaining(name -> places.add(new Place(object, name, 0)));
    json.forEach(child -> collect(child, places));
  }
}
