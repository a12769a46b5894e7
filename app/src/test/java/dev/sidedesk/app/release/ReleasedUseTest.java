package dev.sidedesk.app.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.client.Address;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.security.secret.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What was recorded from each release works with this build. The folder's README says how it was
 * recorded.
 */
@Tag("image")
class ReleasedUseTest {
  private static final Path RELEASED = TestDesk.ROOT.resolve("app/src/test/released");
  private final TestDesk desk = new TestDesk();

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  private void install(String release, String from, Path to) throws IOException {
    Path source = RELEASED.resolve(release).resolve("stored").resolve(from);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = to.resolve(source.relativize(file));
        Files.createDirectories(target.getParent());
        Files.writeString(
            target,
            Files.readString(file, ISO_8859_1).replace("@SCRATCH@", desk.scratch.toString()),
            ISO_8859_1);
      }
    }
  }

  /** The reply has all that the recorded one had. */
  private static void assertHolds(JsonNode now, JsonNode then, String place) {
    if (then.isObject())
      then.properties()
          .forEach(field ->
              assertHolds(
                  now.path(field.getKey()), field.getValue(), place + "/" + field.getKey()));
    else if (then.isArray())
      IntStream.range(0, then.size())
          .forEach(i -> assertHolds(now.path(i), then.get(i), place + "/" + i));
    else if (then.asText().equals("(text)")) assertThat(now.isTextual()).as(place).isTrue();
    else if (then.asText().equals("(number)")) assertThat(now.isNumber()).as(place).isTrue();
    else assertThat(now).as(place).isEqualTo(then);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.0.0", "1.1.0"})
  void itsCallsGetTheirFields(String release) throws IOException {
    install(release, "project", desk.project);
    PrivateFiles.deleteTree(desk.project.resolve(".sidedesk"));
    try (Agent agent = desk.agent()) {
      for (String line : Files.readAllLines(RELEASED.resolve(release).resolve("calls.jsonl"))) {
        JsonNode call = Json.read(line);
        agent.send("call", "{\"request\":" + call.get("request") + "}");
        JsonNode reply = agent.reply().json();
        assertHolds(
            reply, call.get("reply"), call.get("request") + " gave " + reply.path("text") + ": ");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.0.0", "1.1.0"})
  void itsMcpToolsKeepTheirFields(String release) throws IOException {
    String out =
        desk.pipe(
                Agent.json("{`id`:1,`method`:`initialize`}\n{`id`:2,`method`:`tools/list`}\n"),
                "mcp")
            .out();
    Map<String, JsonNode> tools =
        Json.read(out.lines().toList().getLast())
            .at("/result/tools")
            .valueStream()
            .collect(Collectors.toMap(tool -> tool.path("name").asText(), tool -> tool));
    for (String line : Files.readAllLines(RELEASED.resolve(release).resolve("tools.jsonl"))) {
      JsonNode then = Json.read(line);
      JsonNode now = tools.get(then.path("name").asText());
      assertHolds(now, then, then.path("name").asText());
      assertThat(now.at("/inputSchema/required")).isEqualTo(then.at("/inputSchema/required"));
    }
  }

  private Home installStored(String release) throws IOException {
    Home home = Home.of(desk.env);
    install(release, "project", desk.project);
    install(release, "config", desk.scratch.resolve(".config"));
    install(release, "home", home.folder());
    Files.move(home.folder().resolve("tabs.json"), home.tabs());
    return home;
  }

  private static void assertNothingSetAside(Home home) throws IOException {
    try (Stream<Path> files = Files.walk(home.folder(), 5)) {
      assertThat(files).noneMatch(file -> file.toString().contains(".aside-"));
    }
  }

  @Test
  void flowsSettingsAndSessionsOf110OpenWhole() throws IOException {
    Home home = installStored("1.1.0");
    assertThat(Settings.read(desk.env))
        .isEqualTo(
            new Settings("dark", "", 15, "/bin/sh", "webview", "code -g {file}:{line}", false));
    List<Comment> comments =
        new Comments(
                home.owner("shop"),
                new FileFilter(text -> text),
                Assertions::fail,
                _ -> {},
                () -> {})
            .all();
    assertThat(comments.getFirst().announced()).isTrue();
    assertThat(comments.getFirst().replay()).isEqualTo("Replayed: the failure is gone.");
    assertThat(comments.getLast().origin().line()).isEqualTo(12);
    try (Agent shop = desk.agent("shop")) {
      shop.call("`action`:`list`")
          .says(
              "(session ada)",
              "(session bob)",
              "t1 terminal",
              "Make it grün",
              "POST /api/notes → 500",
              "Error: boom");
      Map.of("w1", "own", "w2", "ada", "w3", "bob")
          .forEach((tab, user) ->
              assertThat(
                      shop.on(tab, "`script`:%s", "localStorage.user + ' ' + document.cookie")
                          .ok()
                          .get("value"))
                  .isEqualTo(user + " user=" + user));
      shop.call("`action`:`screenshot`,`tab`:`w1`,`selector`:`h1`,`compare`:`before`")
          .ok()
          .says("from before");
      shop.call("`action`:`flow`,`run`:`add`").ok().says("add passed: 3 steps, 3 checks.");
      assertThat(shop.call("`action`:`flow`,`run`:`c1`").ok().json().at("/flows/0/name").asText())
          .isEqualTo("c1");
    }
    assertThat(desk.run("report", "--as", "shop").out()).contains("Report of ");
    assertNothingSetAside(home);
  }

  @Test
  void whoWasSignedInToASiteOn110StillIsOnChromium() throws IOException {
    Path owner = installStored("1.1.0").owner("shop");
    try (Site site = new Site();
        Site moved = new Site()) {
      // The recorded origin was a project's, so its storage and its cookie are given to these.
      Path storage = owner.resolve("storage/localstorage");
      Path recorded = storage.resolve("http_p195ec1506666ce3cbcaacdc1.localhost_0.localstorage");
      for (Site each : List.of(site, moved))
        Files.copy(recorded, storage.resolve("http_localhost_" + each.port() + ".localstorage"));
      Files.writeString(
          owner.resolve("cookies.json"),
          Files.readString(owner.resolve("cookies.json"))
              .replace("p195ec1506666ce3cbcaacdc1.localhost", "localhost"));
      Files.writeString(
          owner.resolve("engines.json"),
          Agent.json(
              "{`version`:1,`engine`:``,`origins`:{`http://localhost:"
                  + moved.port()
                  + "`:`needs IndexedDB`}}"));
      try (Agent shop = desk.agent("shop")) {
        shop.engine = "auto";
        String page = "<script>document.write(localStorage.user + ' ' + document.cookie)</script>";
        assertThat(shop.open(site.html("/", page)).ok().says("own user=own").get("engine"))
            .isEqualTo("chromium");
        shop.open(moved.html("/", page)).ok().says("undefined user=own");
      }
    }
  }

  @Test
  void allThat100StoredOpensWhole() throws IOException {
    Home home = installStored("1.0.0");
    Files.move(home.folder().resolve("ceiling.json"), home.ceiling());

    assertThat(desk.run("report", "--as", "shop").out()).contains("Report of 2 calls");
    assertThat(desk.run("secret").out()).contains("local (only on example.com)", "token");
    assertThat(Secrets.of(desk.env).key()).hasValue("sk-or-fixture-not-a-key");
    try (Agent shop = desk.agent("shop");
        Agent held = desk.agent("held")) {
      shop.call("`action`:`list`")
          .says(
              "w1 browser \"Kept\"",
              "w2 browser",
              "Make it grün",
              "Which green?",
              "Dark",
              "src/App.jsx:7");
      shop.call("`action`:`comments`").says("Open: c1.");
      assertThat(shop.script("[localStorage.kept, document.cookie, innerWidth]"))
          .isEqualTo("['in WebView','kept=yes',500]");
      shop.on(
              "w2",
              "`script`:%s",
              "[localStorage.kept, matchMedia('(prefers-color-scheme: dark)').matches]")
          .says("[\"in Chromium\",true]");
      shop.type("text=Key", "{{secret:token}}").ok();
      assertThat(shop.script("document.querySelector('input').value.length")).isEqualTo("20");
      shop.open("http://127.0.0.2:9/").failed("not_permitted");
      assertThat(shop.open("kept.html").get("tab")).isEqualTo("w3");
      if (!Address.MAC) shop.call("`action`:`open`,`kind`:`desktop`").ok();
      held.terminal("true").failed("read_only");
    }
    assertThat(desk.run("do", "--plan", "plan.json", "--allow", "*").out())
        .contains("Verdict: yes");
    assertNothingSetAside(home);
  }
}
