package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.JsonText;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.call.Caller;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.workflow.wake.HookFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Checks each link between a comment and an idle agent. */
record WakeChain(Map<String, String> env) {
  /** One link of the chain. {@code problem} says what to do; it is empty where the link holds. */
  record LinkStatus(String name, String fine, String problem) {}

  private interface ProblemFinder {
    String problem() throws IOException;
  }

  List<LinkStatus> links() {
    return List.of(
        check("claude", "It has the server and the hooks.", this::claude),
        check("codex", "It has the server, and can queue a message.", this::codex),
        check("waking", "Comments wake an idle agent. " + running(), this::waking));
  }

  private static LinkStatus check(String name, String fine, ProblemFinder check) {
    try {
      return new LinkStatus(name, fine.strip(), check.problem());
    } catch (IOException | Failure e) {
      return new LinkStatus(name, "", "Its settings cannot be read: " + e.getMessage());
    }
  }

  private static String read(Path file) throws IOException {
    return Files.exists(file) ? Text.read(file) : "";
  }

  private String claude() throws IOException {
    JsonNode settings =
        new JsonText(read(ClaudeHooks.folder(env).resolve("settings.json"))).value();
    if (settings.path("disableAllHooks").asBoolean())
      return "Its disableAllHooks keeps comments from waking it.";
    if (!Programs.exists("bash", env)) return "Its hooks need bash. Fix: install it.";
    if (settings
        .path("enabledPlugins")
        .propertyStream()
        .anyMatch(
            plugin -> plugin.getKey().startsWith("sidedesk@") && plugin.getValue().asBoolean()))
      return "";
    String problem =
        server(new JsonText(read(HostSetup.claudeConfig(env))).value().at("/mcpServers/sidedesk"));
    if (problem.isEmpty() && !ClaudeHooks.areInstalled(settings, Spawn.command().toRealPath()))
      problem = "It lacks this Sidedesk's hooks, so comments do not wake it.";
    return problem.isEmpty() ? "" : problem + " Fix: sidedesk setup claude";
  }

  private String codex() throws IOException {
    JsonNode table =
        new TomlText(read(HostSetup.codexFolder(env).resolve("config.toml")))
            .get(HostSetup.CODEX_TABLE);
    String problem = server(table);
    if (problem.isEmpty()
        && !Json.texts(table.path("env_vars")).containsAll(HostSetup.CODEX_VARIABLES))
      problem = "It keeps some of your variables from the server.";
    if (!problem.isEmpty()) return problem + " Fix: sidedesk setup codex";
    if (!(Programs.findFirst(env, "codex").orElse(null) instanceof Path codex))
      return "It is set up, but codex is not on PATH, so waking was not checked.";
    ProcessBuilder help =
        new ProcessBuilder(codex.toString(), "queue", "--help").redirectErrorStream(true);
    return new String(help.start().getInputStream().readAllBytes(), UTF_8).contains("--thread")
        ? ""
        : "This Codex has no `queue`, so comments do not wake it. Fix: update it.";
  }

  private String server(JsonNode entry) {
    if (!entry.has("command")) return "Not set up.";
    return Programs.exists(entry.get("command").asText(), env)
        ? ""
        : "Its server, " + entry.get("command").asText() + ", is not there.";
  }

  private String waking() {
    return Settings.read(env).wake()
        ? ""
        : "Off, so comments come with an agent's next reply. Fix: turn on Wake agents in the settings.";
  }

  private String running() {
    HookFiles hooks = new HookFiles(Address.of(env));
    List<ProcessHandle> hosts = hooks.hostsIn(Caller.of(Path.of(""), null, null, env).root());
    return hosts.isEmpty()
        ? ""
        : "Claude Code in this project: "
            + hosts.size()
            + " running, "
            + hosts.stream().filter(hooks::hasWaiter).count()
            + " with a waiting hook.";
  }
}
