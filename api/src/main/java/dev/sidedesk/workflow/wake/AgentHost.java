package dev.sidedesk.workflow.wake;

import dev.sidedesk.base.os.Processes;
import dev.sidedesk.call.Caller;
import dev.sidedesk.client.Address;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The program in which an agent runs.
 *
 * @param process the process whose end is the agent's
 * @param cwd the folder of the agent's call
 * @param env the variables of the agent's call
 */
public record AgentHost(Type type, ProcessHandle process, Path cwd, Map<String, String> env) {
  public static final String THREAD = "CODEX_THREAD_ID";
  private static final String VARIABLE = "_SIDEDESK_HOST";
  static final String PROGRAM = "_SIDEDESK_HOST_PROGRAM";

  public enum Type {
    /** Claude Code, with our hooks. */
    CLAUDE,
    CODEX,
    /** Any other MCP client, which cannot be woken. */
    OTHER
  }

  /** Finds the nearest host above a connecting process, and notes it in that caller's variables. */
  public static void identify(long peer, Map<String, String> env, Address address) {
    env.remove(VARIABLE);
    env.remove(PROGRAM);
    boolean mcp = env.containsKey(Caller.MCP_CLIENT);
    HookFiles hooks = new HookFiles(address);
    for (ProcessHandle above = ProcessHandle.of(peer).orElse(null);
        above != null;
        above = above.parent().orElse(null)) {
      if (hooks.isRegistered(above)) {
        env.put(VARIABLE, Type.CLAUDE + " " + above.pid());
        // The name by which its last hook closes its tabs.
        env.putIfAbsent("SIDEDESK_AGENT", "host-" + above.pid());
        return;
      }
      String program = mcp || env.containsKey(THREAD) ? above.info().command().orElse("") : "";
      if (isCodex(program)) {
        // One Codex server may outlive many threads, but a thread's MCP server does not.
        env.put(VARIABLE, Type.CODEX + " " + (mcp ? peer : above.pid()));
        env.put(PROGRAM, program);
        return;
      }
    }
    if (mcp) env.put(VARIABLE, Type.OTHER + " " + peer);
  }

  /** Empty for a plain script, and once the host has ended. */
  static Optional<AgentHost> of(Caller caller) {
    if (!(caller.env().get(VARIABLE) instanceof String noted)) return Optional.empty();
    int space = noted.indexOf(' ');
    return ProcessHandle.of(Long.parseLong(noted.substring(space + 1)))
        .map(process ->
            new AgentHost(
                Type.valueOf(noted.substring(0, space)), process, caller.cwd(), caller.env()));
  }

  private static boolean isCodex(String program) {
    return program.matches(".*/codex(-(x86_64|aarch64)[\\w-]+)?");
  }

  /**
   * Codex's daemon keeps a thread after its terminal has closed. A turn there would run with nobody
   * watching.
   */
  boolean isRunning() {
    // A zombie counts as alive, and has no command line.
    if (!process.isAlive() || Processes.commandLineOf(process).isEmpty()) return false;
    boolean inDaemon =
        type == Type.CODEX
            && Stream.concat(Stream.of(process), process.parent().stream())
                .anyMatch(each -> Processes.commandLineOf(each).contains("--managed-daemon"));
    return !inDaemon
        || ProcessHandle.allProcesses()
            .filter(each -> isCodex(each.info().command().orElse("")))
            .anyMatch(this::isTerminalHere);
  }

  private boolean isTerminalHere(ProcessHandle codex) {
    String line = Processes.commandLineOf(codex);
    return !line.matches("(?s)\\S+ (app-server|queue) .*")
        && (Processes.folderOf(codex.pid()).filter(cwd::equals).isPresent()
            || line.matches(
                "(?s).* (-C|--cd)[ =]\\S*" + Pattern.quote("" + cwd.getFileName()) + ".*"));
  }

  /** What tells this agent from others. */
  String key() {
    return process.pid() + (type == Type.CODEX ? env.getOrDefault(THREAD, "") : "");
  }
}
