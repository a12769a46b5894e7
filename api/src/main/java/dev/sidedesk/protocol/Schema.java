package dev.sidedesk.protocol;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** JSON Schemas of the actions, derived from their records. */
public final class Schema {
  private Schema() {}

  public static final String TARGET =
      "A TARGET is a ref (e12), a role and name as the outline prints them (button \"Save\"), text=…, css=…, or x,y.";

  /** The schema of any call. */
  public static ObjectNode calls() {
    ObjectNode schema =
        Json.object().put("type", "object").put("description", "One call. " + TARGET);
    ArrayNode choices = schema.putArray("oneOf");
    Action.all()
        .forEach((name, type) -> {
          ObjectNode action = object(type);
          action.withObjectProperty("properties").putObject("action").put("const", name);
          action.withArrayProperty("required").insert(0, "action");
          action.put("description", type.getAnnotation(Doc.class).value());
          action.putArray("examples").add(Json.read(type.getAnnotation(Doc.class).example()));
          choices.add(action);
        });
    ObjectNode shared = schema.putObject("$defs");
    shared.set("Step", object(Step.class));
    shared.set("Open", object(Action.Open.class));
    return schema;
  }

  private static ObjectNode object(Class<?> record) {
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    for (Fields.Field field : Fields.of(record)) {
      ObjectNode property = property(field).put("description", field.doc().value());
      if (field.type() == List.class && field.item().isRecord())
        property.putObject("items").put("$ref", "#/$defs/" + field.item().getSimpleName());
      if (field.takesTrue()) property.putArray("type").add("boolean").add("string");
      if (field.name().equals("select")) property.putArray("type").add("string").add("array");
      properties.set(field.name(), property);
      if (field.required()) schema.withArrayProperty("required").add(field.name());
    }
    return schema;
  }

  /** One field's type and choices, with no union and no description. */
  public static ObjectNode property(Fields.Field field) {
    ObjectNode property = Json.object().put("type", typeName(field.type()));
    if (field.type() == List.class) property.putObject("items").put("type", typeName(field.item()));
    if (field.type() == Map.class) property.putObject("additionalProperties").put("type", "string");
    if (field.doc().choices().length > 0)
      property.set("enum", Json.array(List.of(field.doc().choices())));
    return property;
  }

  private static String typeName(Class<?> type) {
    if (type == String.class) return "string";
    if (type == boolean.class || type == Boolean.class) return "boolean";
    if (type == Double.class) return "number";
    if (type == int.class || type == Integer.class) return "integer";
    return type == List.class ? "array" : "object";
  }
}
