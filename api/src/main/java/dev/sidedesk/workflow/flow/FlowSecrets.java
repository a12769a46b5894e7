package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.tab.TabOwner;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Takes the credentials out of a flow. What a replay must enter becomes a secret's placeholder, and
 * what it only looks for becomes {@code *}.
 */
final class FlowSecrets {
  private static final List<String> ENTERED = List.of("url", "type", "dialog_text");

  private final String flowName;
  private final TabOwner owner;

  /** Each value, with its secret's name. */
  private final SequencedMap<String, String> names = new LinkedHashMap<>();

  FlowSecrets(String flowName, TabOwner owner) {
    this.flowName = flowName;
    this.owner = owner;
  }

  /** The secrets that now stand for credentials. */
  Collection<String> names() {
    return names.values();
  }

  /** The placeholder for a value, which {@code label} describes. */
  String placeholder(String label, String value) {
    String words =
        (flowName + "-" + label)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9_]+", "-")
            .replaceAll("^-|-$", "");
    String base = words.substring(Math.max(0, words.length() - 60)).replaceFirst("^-", "");
    return "{{secret:"
        + names.computeIfAbsent(
            value,
            _ ->
                Stream.iterate(1, n -> n + 1)
                    .map(n -> n == 1 ? base : base + "-" + n)
                    .filter(name -> !names.containsValue(name))
                    .findFirst()
                    .orElseThrow())
        + "}}";
  }

  /**
   * A copy with no credentials. The owner holds their values, for the flow's own site, until the
   * desk ends.
   */
  ObjectNode takenOutOf(ObjectNode flow) {
    ObjectNode masked = mask(flow);
    String site = HttpUrl.parse(flow.path("url").asText()) instanceof HttpUrl url ? url.host() : "";
    names.forEach((value, name) ->
        owner
            .unsavedSecrets()
            .put(name, new Secrets.Secret(name, value, Loopback.isHost(site) ? "" : site)));
    return masked;
  }

  private ObjectNode mask(ObjectNode fields) {
    ObjectNode copy = Json.object();
    fields
        .properties()
        .forEach(field -> copy.set(field.getKey(), mask(field.getKey(), field.getValue())));
    return copy;
  }

  private JsonNode mask(String field, JsonNode value) {
    if (field.matches("tab|session|servers")) return value;
    if (field.equals("steps"))
      return Json.array().addAll(value.valueStream().map(step -> mask((ObjectNode) step)).toList());
    if (field.matches("mock|answers"))
      return Json.array().addAll(value.valueStream().map(this::maskRule).toList());
    return replace(value, ENTERED.contains(field) ? this::placeholder : (_, _) -> "*");
  }

  private JsonNode replace(JsonNode value, BinaryOperator<String> mask) {
    return owner
        .fileFilter()
        .mapCredentials(Json.mapValues(value, owner.steps()::redactSecrets), mask);
  }

  /** A rule must still match, or its request would reach the server. */
  private JsonNode maskRule(JsonNode rule) {
    String url = rule.path("url").asText();
    String glob =
        replace(rule.path("url"), (_, _) -> "*")
            .asText()
            .replaceAll("\\{\\{secret:[\\w.-]+}}", "*");
    return ((ObjectNode) replace(rule.<ObjectNode>deepCopy().without("url"), this::placeholder))
        .put("url", glob.equals(url) || url.contains("*") ? glob : "*" + glob + "*");
  }
}
