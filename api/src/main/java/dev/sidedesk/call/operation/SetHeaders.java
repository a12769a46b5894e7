package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import java.util.Map;

/** Replaces the headers that a tab adds to its requests. */
public record SetHeaders(
    @Doc(
            value =
                "Headers to add to the tab's requests to its present origin, or to that of url; {} lifts them. A value may hold {{secret:NAME}}.",
            brief = "Added to own origin",
            on = Kind.BROWSER,
            secret = true)
        ObjectNode headers)
    implements PageOperation {
  static void check(Map<String, String> headers) {
    headers.forEach((name, value) -> {
      Step.require(
          name.matches("[\\w!#$%&'*+.^`|~-]+") && value.matches("[\\t -~]*"),
          "The header " + Text.quote(name, 60) + " has a character that HTTP does not allow.");
      Step.require(
          !name.matches("(?i)host|content-length|transfer-encoding|connection"),
          "The header " + name + " cannot be set.");
    });
  }

  @Override
  public String describe() {
    return "set headers";
  }

  @Override
  public void validate(Step step) {
    Step.require(
        headers.valueStream().allMatch(value -> value.isValueNode() && !value.isNull()),
        "\"headers\" takes an object of names and texts.");
    Step.require(
        headers.propertyStream().noneMatch(header -> header.getKey().equalsIgnoreCase("Cookie")),
        "Cookies come from the jar. Set one with \"script\": \"document.cookie = …\".");
    check(Json.textMap(headers));
  }
}
