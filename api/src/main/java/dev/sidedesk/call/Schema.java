package dev.sidedesk.call;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Operations;
import java.util.List;
import java.util.Map;

/** JSON Schemas of the actions, derived from their records and the operations'. */
public final class Schema {
  private Schema() {}

  public static final String TARGET =
      "A TARGET is a ref (e12), a role and name as the outline prints them (button \"Save\"), text=…, css=…, or x,y.";

  /** The schema of any call. */
  public static ObjectNode calls() {
    ObjectNode schema =
        Json.object().put("type", "object").put("description", "One call. " + TARGET);
    ArrayNode choices = schema.putArray("oneOf");
    Request.actions()
        .forEach((name, type) -> {
          ObjectNode action = object(Fields.of(type));
          action.withObjectProperty("properties").putObject("action").put("const", name);
          action.withArrayProperty("required").insert(0, "action");
          action.put("description", type.getAnnotation(Doc.class).value());
          action.putArray("examples").add(Json.read(type.getAnnotation(Doc.class).example()));
          choices.add(action);
        });
    ObjectNode shared = schema.putObject("$defs");
    shared.set("Step", object(Operations.FIELDS));
    shared.set("Open", object(Fields.of(OpenRequest.class)));
    return schema;
  }

  private static ObjectNode object(List<Fields.Spec> fields) {
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    for (Fields.Spec field : fields) {
      ObjectNode property = property(field).put("description", field.doc().value());
      if (field.type() == List.class && !Binder.isText(field.item()))
        property
            .putObject("items")
            .put("$ref", field.item() == OpenRequest.class ? "#/$defs/Open" : "#/$defs/Step");
      if (field.takesTrue()) property.putArray("type").add("boolean").add("string");
      if (field.takesTrue() && field.type() == List.class)
        property.withArrayProperty("type").add("array");
      if (field.name().equals("select")) property.putArray("type").add("string").add("array");
      properties.set(field.name(), property);
      if (Operations.isRequired(field)) schema.withArrayProperty("required").add(field.name());
    }
    return schema;
  }

  /** One field's type and choices, with no union and no description. */
  public static ObjectNode property(Fields.Spec field) {
    ObjectNode property = Json.object().put("type", typeName(field.type()));
    if (field.type() == List.class) property.putObject("items").put("type", typeName(field.item()));
    if (field.type() == ArrayNode.class) property.putObject("items").put("type", "object");
    if (field.type() == Map.class) property.putObject("additionalProperties").put("type", "string");
    if (field.doc().choices().length > 0)
      property.set("enum", Json.array(List.of(field.doc().choices())));
    return property;
  }

  private static String typeName(Class<?> type) {
    if (Binder.isText(type)) return "string";
    if (type == boolean.class || type == Boolean.class) return "boolean";
    if (type == Double.class) return "number";
    if (type == int.class || type == Integer.class) return "integer";
    return type == List.class || type == ArrayNode.class ? "array" : "object";
  }
}
