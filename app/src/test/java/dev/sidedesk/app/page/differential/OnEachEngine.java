package dev.sidedesk.app.page.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/**
 * Tests that do the same on WebView and on Chromium, which is the control, and compare what the
 * server received and what the scripts saw.
 */
@Tag("image")
abstract class OnEachEngine {
  static TestDesk desk;
  static EchoServer server;

  /** An agent on each engine, each with a tab. */
  static Agent chromium;

  static Agent webView;

  @BeforeAll
  static void start() throws IOException {
    desk = new TestDesk();
    server = new EchoServer();
    // Chrome allows third-party cookies, and Debian's Chromium does not.
    Path profile =
        Files.createDirectories(Home.of(desk.env).owner("chromium").resolve("chromium/Default"));
    Files.writeString(
        profile.resolve("Preferences"),
        Agent.json("{`profile`:{`cookie_controls_mode`:0,`block_third_party_cookies`:false}}"));
    chromium = join("chromium");
    webView = join("webview");
  }

  private static Agent join(String engine) {
    Agent agent = desk.agent(engine);
    agent.engine = engine;
    agent.open("about:blank").ok();
    return agent;
  }

  @AfterAll
  static void stop() throws IOException {
    chromium.close();
    webView.close();
    server.close();
    desk.close();
  }

  @AfterEach
  void forgetBodies() {
    server.forgetBodies();
  }

  static String home() {
    return server.origin(Cases.HOSTS.getFirst(), 0);
  }

  static Agent.Got go(Agent agent, String url) {
    return agent.act("`url`:%s,`timeout`:60", url).ok();
  }

  /**
   * Runs work on an empty cookie jar. Returns what it says that each case saw, each followed by
   * that case's requests.
   */
  static Map<String, String> observe(Agent agent, Function<Agent, JsonNode> work) {
    go(agent, home() + "/runner");
    agent.act("`reset`:true").ok();
    server.take();
    Map<String, String> seen = new TreeMap<>();
    work.apply(agent)
        .properties()
        .forEach(each ->
            seen.put(
                each.getKey(),
                each.getValue().isTextual()
                    ? each.getValue().asText()
                    : each.getValue().toString()));
    server
        .take()
        .forEach((id, requests) ->
            seen.put(id, seen.getOrDefault(id, "") + "\n    " + String.join("\n    ", requests)));
    return seen;
  }

  static JsonNode evaluate(Agent agent, String script) {
    return agent.act("`script`:%s,`timeout`:120", script).ok().json().path("value");
  }

  /** Describes each case that differs. */
  static Map<String, String> differences(Map<String, String> control, Map<String, String> tried) {
    Map<String, String> found = new TreeMap<>();
    Stream.concat(control.keySet().stream(), tried.keySet().stream())
        .filter(id -> !Objects.equals(control.get(id), tried.get(id)))
        .forEach(id ->
            found.put(
                id, "\n  Chromium: " + control.get(id) + "\n  WebView:  " + tried.get(id) + "\n"));
    return found;
  }

  /** Asserts that the engines agree, and returns what they saw. */
  static Map<String, String> agreed(Function<Agent, JsonNode> work) {
    Map<String, String> control = observe(chromium, work);
    assertThat(
            String.join(
                "",
                differences(control, observe(webView, work)).entrySet().stream()
                    .map(each -> each.getKey() + each.getValue())
                    .toList()))
        .isEmpty();
    return control;
  }
}
