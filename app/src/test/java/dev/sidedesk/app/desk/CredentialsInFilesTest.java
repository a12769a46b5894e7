package dev.sidedesk.app.desk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Seeded credentials, planted wherever one may turn up, reach no file but the stores that are meant
 * for them. {@code -Drounds} plants more.
 */
class CredentialsInFilesTest extends OnBothEngines {
  private static final Pattern STORES =
      Pattern.compile(".*/(cookies\\.json|storage/.*|chromium/.*|secrets/.*|[^/]*\\.(jpg|png))");

  private final Random random = new Random(24);
  private final List<String> planted = new ArrayList<>();

  private String plant(String value) {
    planted.add(value);
    return value;
  }

  private String opaque() {
    return plant("q7" + Long.toString(random.nextLong() >>> 1, 36) + "Zx" + random.nextInt(1000));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** A text with a credential in one of the forms that logs and pages have. */
  private String leak() {
    return pick(
            "postgres://app:%s@db/shop",
            "Authorization: Bearer %s",
            "api_key=%s",
            "{\"refresh_token\":\"%s\"}",
            "ghp_%s",
            "X-Auth-Token: %s",
            "https://cdn.test/a?X-Amz-Signature=%s",
            "AWS_SECRET_ACCESS_KEY=%s",
            "Cookie: sid=%s")
        .formatted(opaque());
  }

  @Test
  void noneIsWritten() throws IOException {
    for (int round = 0; round < Integer.getInteger("rounds", 1); round++) plantAndUse("f" + round);
    assertThat(desk.run("report", "--as", agent.owner).out()).contains("Report of");
    try (Stream<Path> files = Files.walk(desk.scratch)) {
      for (Path file :
          files
              .filter(
                  each -> !STORES.matcher(each.toString()).matches() && Files.isRegularFile(each))
              .toList())
        assertThat(Files.readString(file, ISO_8859_1)).as(file.toString()).doesNotContain(planted);
    }
  }

  private void plantAndUse(String name) {
    String token = opaque();
    String key = opaque();
    String card = plant(pick("4111 1111 1111 1111", "5555555555554444", "3782 822463 10005"));
    String pin = plant("90" + (1000 + random.nextInt(9000)) + "17");

    String failure = leak() + " " + leak();
    AtomicInteger status = new AtomicInteger(200);
    List<String> received = new CopyOnWriteArrayList<>();
    site.html(
        "/" + name,
        "<label>Number <input id=a></label><label>API key <input id=b></label><label>Code <input id=c style='-webkit-text-security:disc'></label><button>Pay</button><p role=status id=said></p><script>document.querySelector('button').onclick = async () => { await fetch('/session'); said.textContent = await (await fetch('/pay-"
            + name
            + "', {method: 'POST', headers: {Authorization: 'Bearer ' + new URL(location).searchParams.get('access_token')}, body: [a.value, b.value, c.value]})).text() }</script>");
    site.on(
        "/pay-" + name,
        exchange -> {
          received.add(
              exchange.getRequestHeaders().getFirst("Authorization")
                  + ","
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Site.text(
              exchange,
              status.get(),
              status.get() == 200 ? "Paid with " + card + " by " + token : failure);
        });
    agent.tab = agent.open(site.url("/" + name + "?access_token=" + token)).ok().get("tab");
    agent
        .act(
            "`mock`:[{`url`:`/session`,`body`:{`id_token`:%s}}],`headers`:{`X-Trial`:%s}",
            opaque(), opaque())
        .ok();
    agent.type("textbox \"Number\"", card).ok();
    agent.type("textbox \"API key\"", key).ok();
    agent.type("textbox \"Code\"", pin).ok();
    agent.click("button \"Pay\"").ok().says("Paid");
    agent
        .call("`action`:`flow`,`save`:%s,`tab`:%s", name, agent.tab)
        .ok()
        .says("sidedesk secret " + name + "-token");
    assertThat(desk.pipe(pin, "secret", name + "-password").exit()).isZero();
    String run = "`action`:`flow`,`run`:%s,`engine`:%s,`junit`:`flows.xml`,`proof`:`proof`";
    agent.call(run, name, engine).ok();
    assertThat(received)
        .hasSize(2)
        .containsOnly("Bearer " + String.join(",", token, card, key, pin));
    agent.call("`action`:`flow`,`export`:%s,`path`:%s", name, name + ".spec.ts").ok();

    status.set(500);
    agent.call(run, name, engine).failed("flow_failed");
    agent.click("button \"Pay\"").ok().says("500");
    agent
        .act(
            "`log`:%s",
            agent.act("`log`:`network`").text().replaceFirst("(?s).*(r\\d+) POST.*", "$1"))
        .ok()
        .says(token);
    agent.act("`script`:%s", "console.error(" + Agent.json("%s", leak()) + ")").ok();
    String terminal = agent.terminal("echo '" + leak() + "'; cat").ok().get("tab");
    agent.on(terminal, "`input`:%s,`read`:true", leak() + "\n").ok();
  }
}
