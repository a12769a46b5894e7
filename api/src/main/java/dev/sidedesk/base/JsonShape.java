package dev.sidedesk.base;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some stored JSON must look like. Fields that a shape does not name may hold anything, and
 * null counts as absent.
 */
@FunctionalInterface
public interface JsonShape {
  JsonShape TEXT = where(JsonNode::isTextual);
  JsonShape BOOLEAN = where(JsonNode::isBoolean);
  JsonShape NUMBER = where(json -> json.isNumber() && Double.isFinite(json.doubleValue()));

  /** A whole number from 0, with room to count on. */
  JsonShape COUNT =
      where(json -> json.isInt() && json.intValue() >= 0 && json.intValue() < 2_000_000_000);

  /** A text that can name a file. */
  JsonShape PATH =
      where(json ->
          json.isTextual()
              && json.textValue()
                  .codePoints()
                  .noneMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE));

  /**
   * The sound part of a value, or null if it has none. The place of each part that is left out goes
   * to {@code damaged}.
   */
  @Nullable JsonNode sound(JsonNode json, String place, List<String> damaged);

  default boolean fits(JsonNode json) {
    List<String> damaged = new ArrayList<>();
    return sound(json, "", damaged) != null && damaged.isEmpty();
  }

  /** This shape for a value of which no part is used unless all of it fits. */
  default JsonShape whole() {
    return (json, place, damaged) -> {
      int before = damaged.size();
      JsonNode sound = sound(json, place, damaged);
      return damaged.size() == before ? sound : null;
    };
  }

  /** This shape, with a condition on what is sound. */
  default JsonShape and(Predicate<JsonNode> condition) {
    return (json, place, damaged) ->
        sound(json, place, damaged) instanceof JsonNode sound
            ? where(condition).sound(sound, place, damaged)
            : null;
  }

  static JsonShape where(Predicate<JsonNode> condition) {
    return (json, place, damaged) -> {
      if (condition.test(json)) return json;
      damaged.add(place);
      return null;
    };
  }

  static JsonShape matching(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return where(json -> json.isTextual() && pattern.matcher(json.textValue()).matches());
  }

  static JsonShape listOf(JsonShape item) {
    return listOf(item, "");
  }

  /** A list whose items each have another value in the field {@code id}, if that is not empty. */
  static JsonShape listOf(JsonShape item, String id) {
    return (json, place, damaged) -> {
      if (where(JsonNode::isArray).sound(json, place, damaged) == null) return null;
      Set<JsonNode> ids = new HashSet<>();
      JsonShape distinct = item.and(each -> id.isEmpty() || ids.add(each.path(id)));
      ArrayNode kept = Json.array();
      for (int i = 0; i < json.size(); i++)
        if (distinct.sound(json.get(i), place + "[" + i + "]", damaged) instanceof JsonNode sound)
          kept.add(sound);
      return kept;
    };
  }

  /** An object with any names. They may be private, so no place includes one. */
  static JsonShape mapOf(JsonShape value) {
    return (json, place, damaged) -> {
      if (where(JsonNode::isObject).sound(json, place, damaged) == null) return null;
      ObjectNode kept = Json.object();
      for (Map.Entry<String, JsonNode> entry : json.properties())
        if (value.sound(entry.getValue(), place + ".*", damaged) instanceof JsonNode sound)
          kept.set(entry.getKey(), sound);
      return kept;
    };
  }

  static ObjectShape object() {
    return new ObjectShape(List.of());
  }

  /** One named field of an {@link ObjectShape}. */
  record Member(String name, JsonShape shape, boolean needed) {}

  /**
   * An object with named fields. It is unsound without a sound value in each field that it needs.
   */
  record ObjectShape(List<Member> members) implements JsonShape {
    public ObjectShape needs(JsonShape shape, String... names) {
      return with(shape, true, names);
    }

    public ObjectShape may(JsonShape shape, String... names) {
      return with(shape, false, names);
    }

    private ObjectShape with(JsonShape shape, boolean needed, String... names) {
      return new ObjectShape(
          Stream.concat(
                  members.stream(), Stream.of(names).map(name -> new Member(name, shape, needed)))
              .toList());
    }

    @Override
    public @Nullable JsonNode sound(JsonNode json, String place, List<String> damaged) {
      if (!(where(JsonNode::isObject).sound(json, place, damaged) instanceof ObjectNode given))
        return null;
      ObjectNode kept = Json.object().setAll(given);
      for (Member member : members) {
        if (!member.needed() && !given.hasNonNull(member.name())) {
          kept.remove(member.name());
          continue;
        }
        JsonNode sound =
            member
                .shape()
                .sound(
                    given.path(member.name()),
                    (place.isEmpty() ? "" : place + ".") + member.name(),
                    damaged);
        if (sound != null) kept.set(member.name(), sound);
        else if (member.needed()) return null;
        else kept.remove(member.name());
      }
      return kept;
    }
  }
}
