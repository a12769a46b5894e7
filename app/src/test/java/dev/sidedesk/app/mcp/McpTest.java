package dev.sidedesk.app.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.security.secret.FileFilter;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("image")
class McpTest {
  private static final String META =
      "`_meta`:{`io.modelcontextprotocol/protocolVersion`:`2026-07-28`,`io.modelcontextprotocol/clientCapabilities`:{}}";
  private static final String[] STORY = {
    "open,act,look,screenshot,tabs,comments,up,verify,flow",
    "make it blue",
    "button \"Hit\"",
    "image/jpeg",
    "Resolved c1",
    "The desk restarted",
    "=42"
  };

  private final TestDesk desk = new TestDesk();
  private Process server;

  @BeforeEach
  void prepare() {
    desk.write("p.html", "<button onclick=\"textContent = 'Hit'\">Go</button>");
    new Comments(
            Home.of(desk.env).owner("o"), new FileFilter(text -> text), _ -> {}, _ -> {}, () -> {})
        .add("w1", "", Comment.Subject.WHOLE_TAB, "make it blue", null, Comment.Origin.NONE);
  }

  @AfterEach
  void stop() throws IOException {
    if (server != null) server.destroyForcibly().onExit().join();
    desk.close();
  }

  @Test
  void theTypeScriptSdkDrivesIt() {
    var ran =
        desk.exec(
            "",
            List.of(
                "node",
                TestDesk.ROOT + "/app/src/test/apps/mcp-client.mjs",
                TestDesk.COMMAND.toString()));
    assertThat(ran.out()).as(ran.err()).contains(STORY).doesNotContain("ERROR");
  }

  @Test
  void theJavaSdkDrivesIt() {
    desk.env.putAll(
        Map.of("CLAUDE_PROJECT_DIR", desk.project.toString(), "SIDEDESK_HEADLESS", "1"));
    var parameters =
        ServerParameters.builder(TestDesk.COMMAND.toString())
            .args("mcp", "--as", "o")
            .env(desk.env)
            .build();
    try (McpSyncClient client =
        McpClient.sync(new StdioClientTransport(parameters, McpJsonDefaults.getMapper()))
            .requestTimeout(Duration.ofSeconds(90))
            .build()) {
      client.initialize();
      StringBuilder story =
          new StringBuilder(
              client.listTools().tools().stream()
                  .map(McpSchema.Tool::name)
                  .collect(Collectors.joining(",")));
      BiConsumer<String, Map<String, Object>> call =
          (name, arguments) -> {
            var result =
                client.callTool(
                    McpSchema.CallToolRequest.builder(name).arguments(arguments).build());
            assertThat(result.isError()).as(result.toString()).isFalse();
            result
                .content()
                .forEach(block ->
                    story.append(
                        block instanceof McpSchema.ImageContent image
                            ? image.mimeType()
                            : ((McpSchema.TextContent) block).text()));
          };
      call.accept("open", Map.of("url", "p.html"));
      call.accept("act", Map.of("tab", "w1", "click", "e1"));
      call.accept("screenshot", Map.of("tab", "w1"));
      call.accept("comments", Map.of("id", "c1", "resolve", true));
      call.accept("open", Map.of("run", "kept=42"));
      desk.kill();
      call.accept("look", Map.of("tab", "t1"));
      call.accept("act", Map.of("tab", "t1", "run", "echo =$kept"));
      assertThat(story).contains(STORY);
    }
  }

  private void send(String line) throws IOException {
    if (server == null) server = desk.process(List.of(TestDesk.COMMAND.toString(), "mcp")).start();
    server.getOutputStream().write((Agent.json(line) + "\n").getBytes(UTF_8));
    server.getOutputStream().flush();
  }

  private JsonNode next() throws Exception {
    return Json.read(
        TestDesk.inBackground(server.inputReader(UTF_8)::readLine).get(90, TimeUnit.SECONDS));
  }

  private JsonNode ask(String method, String params) throws Exception {
    send("{`jsonrpc`:`2.0`,`id`:1,`method`:`" + method + "`,`params`:{" + params + "}}");
    return next();
  }

  @Test
  void theHandshakeNeedsNoDeskAndTheToolListIsSmallAndPlain() throws Exception {
    assertThat(
            ask("initialize", "`protocolVersion`:`2025-06-18`")
                .at("/result/protocolVersion")
                .asText())
        .isEqualTo("2025-06-18");
    assertThat(
            ask("initialize", "`protocolVersion`:`1999-01-01`")
                .at("/result/protocolVersion")
                .asText())
        .isEqualTo("2025-11-25");
    send("{broken");
    assertThat(next().toString()).contains("-32700").doesNotContain("\"id\"");
    String list = ask("tools/list", "").toString();
    assertThat(list.getBytes(UTF_8).length).isLessThan(10_000);
    assertThat(list)
        .doesNotContain("oneOf", "anyOf", "allOf", "$schema", "$ref")
        .contains("\"readOnlyHint\":true");
    assertThat(ask("tools/call", "`name`:`nope`").at("/error/code").asInt()).isEqualTo(-32602);
    assertThat(
            ask("tools/call", "`name`:`look`,`arguments`:{`tab`:`w1`,`click`:`e1`}")
                .at("/result/isError")
                .asBoolean())
        .isTrue();
    assertThat(desk.address().socket()).doesNotExist();
  }

  @Test
  void onlyTheRevisionThatHasBatchesGetsThem() throws Exception {
    String batch =
        "[{`id`:1,`method`:`ping`},{`method`:`notifications/initialized`},{`id`:`b`,`method`:`tools/call`,`params`:{`name`:`tabs`}}]";
    ask("initialize", "`protocolVersion`:`2025-03-26`");
    send(batch);
    assertThat(next().findValuesAsText("id")).containsExactly("1", "b");
    ask("initialize", "`protocolVersion`:`2025-06-18`");
    send(batch);
    assertThat(next().at("/error/code").asInt()).isEqualTo(-32600);
  }

  @Test
  void theStatelessRevisionNeedsNoHandshake() throws Exception {
    assertThat(ask("server/discover", META).path("result").toString())
        .contains("2026-07-28", "ttlMs", "cacheScope", "serverInfo", "complete");
    assertThat(ask("tools/list", "").at("/error/code").asInt()).isEqualTo(-32602);
    assertThat(ask("tools/list", META.replace("2026", "2030")).at("/error/data/requested").asText())
        .isEqualTo("2030-07-28");
    assertThat(ask("tools/call", "`name`:`tabs`," + META).at("/result/resultType").asText())
        .isEqualTo("complete");
  }

  @Test
  void callsRunSideBySideWithProgressAndCancelAndItEndsWithItsInput() throws Exception {
    ask("initialize", "");
    ask("tools/call", "`name`:`open`,`arguments`:{`url`:`p.html`}");
    send(
        "{`id`:`slow`,`method`:`tools/call`,`params`:{`name`:`look`,`arguments`:{`tab`:`w1`,`wait_for`:`never`,`timeout`:900},`_meta`:{`progressToken`:7}}}");
    assertThat(next().at("/params/progressToken").asInt()).isEqualTo(7);
    Callable<JsonNode> nextAnswer =
        () -> {
          JsonNode message = next();
          while (!message.has("id")) message = next();
          return message;
        };
    send("{`id`:2,`method`:`tools/call`,`params`:{`name`:`tabs`}}");
    assertThat(nextAnswer.call().path("id").asInt()).isEqualTo(2);
    send("{`method`:`notifications/cancelled`,`params`:{`requestId`:`slow`}}");
    send("{`id`:3,`method`:`tools/call`,`params`:{`name`:`look`,`arguments`:{`tab`:`w1`}}}");
    assertThat(nextAnswer.call().path("id").asInt()).isEqualTo(3);
    server.getOutputStream().close();
    assertThat(server.inputReader(UTF_8).lines()).noneMatch(line -> line.contains("slow"));
    assertThat(server.waitFor()).isZero();
  }
}
