package dev.sidedesk.app.page.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.base.Json;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random requests. {@code -Drounds=50} tries more, and {@code -Dseed=N} starts at another round.
 */
class GeneratedRequestsTest extends OnEachEngine {
  private static final int IN_PAGE = 60;
  private static final int LEAVING = 6;

  /** The requests that WebView says it cannot make, which may differ. */
  private String webViewsLog = "";

  @Test
  void webViewSendsAndSeesWhatChromiumDoes() throws IOException {
    List<String> failures = new ArrayList<>();
    int first = Integer.getInteger("seed", 1);
    for (int seed = first; seed < first + Integer.getInteger("rounds", 1); seed++)
      failures.addAll(round(seed));
    if (System.getProperty("dump") instanceof String file) Files.write(Path.of(file), failures);
    assertThat(failures.size())
        .as(() -> String.join("", failures.subList(0, Math.min(8, failures.size()))))
        .isZero();
  }

  private List<String> round(int seed) {
    Cases generator = new Cases(seed, server);
    Map<String, JsonNode> cases = new LinkedHashMap<>();
    Stream.generate(generator::inPage)
        .limit(IN_PAGE)
        .forEach(each -> cases.put(each.get("id").asText(), each));
    server.bodies.put("/cases", Json.write(Json.array().addAll(cases.values())));
    String tour = EchoServer.url(home() + "/done", "body", "Toured");
    for (int i = 0; i < LEAVING; i++) tour = generator.leaving(tour, cases);
    String start = tour;
    Function<Agent, JsonNode> work =
        agent -> {
          for (String host : Cases.HOSTS) go(agent, Cases.signIn(server.origin(host, 0)));
          go(agent, home() + "/runner");
          ObjectNode seen =
              (ObjectNode) evaluate(agent, "runAll(await (await fetch('/cases')).json())");
          if (agent.equals(webView))
            webViewsLog = agent.act("`log`:`network`,`find`:`synchronous`").ok().text();
          agent.act("`url`:%s,`wait_for`:`Toured`,`timeout`:60", start).ok();
          for (String host : Cases.HOSTS) {
            go(agent, server.origin(host, 0) + "/jar");
            evaluate(agent, "document.cookie.split('; ')")
                .forEach(cookie -> seen.put(cookie.asText() + " on " + host, "kept"));
          }
          return seen;
        };
    Map<String, String> control = observe(chromium, work);
    assertThat(control.values().stream().filter(seen -> seen.contains("strict=1")))
        .as("cases with cookies")
        .hasSizeGreaterThan(3);
    Map<String, String> tried = observe(webView, work);
    Set<String> named =
        Pattern.compile("id=(c\\d+)&.*WebView follows a synchronous")
            .matcher(webViewsLog)
            .results()
            .map(match -> match.group(1))
            .collect(Collectors.toSet());
    return differences(control, tried).entrySet().stream()
        .filter(each -> !named.contains(each.getKey().replaceFirst("(?<=\\d)\\D.*", "")))
        .map(each ->
            "seed "
                + seed
                + ", "
                + each.getKey()
                + ": "
                + describe(cases.get(each.getKey()))
                + each.getValue())
        .toList();
  }

  private static String describe(JsonNode given) {
    String text = String.valueOf(given);
    for (int i = 0; i < 3; i++) text = URLDecoder.decode(text, UTF_8);
    return text;
  }
}
