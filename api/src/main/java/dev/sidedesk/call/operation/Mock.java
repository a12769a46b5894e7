package dev.sidedesk.call.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replaces a tab's mock rules. */
public record Mock(
    @Doc(
            value =
                "Rules that answer the tab's requests, in place of its earlier ones; [] lifts them. A rule has url (a substring, or a glob with *), and optionally method, status, body (text or JSON), headers, delay (seconds), fail: true and times. With only delay the real server answers.",
            brief = "Rules {url,method,status,body,headers,delay,fail,times}; [] lifts",
            on = Kind.BROWSER)
        ArrayNode mock)
    implements PageOperation {
  public record Rule(
      @Doc("It is a part of the address, or a glob with *.") String url,
      @Doc("") @Nullable String method,
      @Doc("") @Nullable Integer status,
      @Doc("") @Nullable JsonNode body,
      @Doc("") Map<String, String> headers,
      @Doc("") @Nullable Double delay,
      @Doc("") boolean fail,
      @Doc("") @Nullable Integer times) {
    /** Whether the rule supplies a response, and does not only delay or fail the request. */
    public boolean answers() {
      return status != null || body != null || !headers.isEmpty() || (delay == null && !fail);
    }

    private Rule validated() {
      Step.require(!url.isBlank(), "\"url\" is empty. Use * for every request.");
      Step.require(
          status == null || (status >= 200 && status <= 599), "\"status\" is from 200 to 599.");
      Step.require(delay == null || delay <= 600, "\"delay\" is in seconds, up to 600.");
      Step.require(times == null || times > 0, "\"times\" is at least 1.");
      Step.require(
          !fail || !answers(),
          "A rule with \"fail\" gives no answer, so it takes no status, body or headers.");
      SetHeaders.check(headers);
      return this;
    }
  }

  public List<Rule> rules() {
    return Binder.items("mock", mock, Mock::rule);
  }

  private static Rule rule(JsonNode json) {
    Step.require(
        json.isObject(), "A rule is an object, such as {\"url\":\"/api/cart\",\"status\":500}.");
    return Binder.bind(Rule.class, (ObjectNode) json).validated();
  }

  @Override
  public String describe() {
    return "set mocks";
  }

  @Override
  public void validate(Step step) {
    Step.require(rules().size() <= 100, "\"mock\" takes up to 100 rules.");
  }
}
