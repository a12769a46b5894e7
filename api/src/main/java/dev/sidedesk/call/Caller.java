package dev.sidedesk.call;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling, and from where.
 *
 * @param owner whose tabs the call sees
 * @param root the project's folder, which bounds the files that pages can show
 * @param agent the name that the caller gave itself
 * @param person whether this is the person in the window, not an agent
 */
public record Caller(
    String owner,
    Path root,
    Path cwd,
    @Nullable String agent,
    Map<String, String> env,
    boolean person) {

  /** The variable in which an MCP server names itself, since each one serves another agent. */
  public static final String MCP_CLIENT = "_SIDEDESK_MCP_CLIENT";

  /** The variable that tells a terminal's programs its tab id. */
  public static final String TERMINAL = "SIDEDESK_TAB";

  /** The key that distinguishes this agent from the owner's others. Plain scripts share one. */
  public String viewer() {
    return agent != null
        ? agent
        : env.getOrDefault(MCP_CLIENT, env.getOrDefault("CODEX_THREAD_ID", ""));
  }

  /**
   * An agent as a caller. Its owner is {@code as}, else CLAUDE_PROJECT_DIR, the git root or the
   * directory.
   */
  public static Caller of(
      Path directory, @Nullable String as, @Nullable String agent, Map<String, String> env) {
    Path cwd = real(directory);
    String project = env.getOrDefault("CLAUDE_PROJECT_DIR", "");
    Path root = project.isEmpty() ? Git.root(cwd) : real(cwd.resolve(project));
    if (as != null && (as.isBlank() || as.length() > 1024))
      throw Failure.malformed("An owner's name has from 1 to 1024 characters.");
    return new Caller(
        as == null ? root.toString() : as,
        root,
        cwd,
        agent == null ? env.get("SIDEDESK_AGENT") : agent,
        Map.copyOf(env),
        false);
  }

  public Caller withEnv(Map<String, String> variables) {
    return new Caller(owner, root, cwd, agent, Map.copyOf(variables), person);
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath().normalize();
    }
  }

  /** The folder for a program to run in: the given one, or the caller's own. */
  public Path workdir(@Nullable String given) {
    Path folder = given == null ? cwd : resolve(given);
    if (!Files.isDirectory(folder) || !Files.isExecutable(folder))
      throw new Failure(
          ErrorCode.NO_FOLDER, "There is no folder " + folder + " to run in. Check \"workdir\".");
    return folder;
  }

  /** A path as the caller means it: from its directory, with {@code ~} as its home. */
  public Path resolve(String path) {
    try {
      boolean home = path.equals("~") || path.startsWith("~/");
      return cwd.resolve(home ? Home.user(env) + path.substring(1) : path).normalize();
    } catch (InvalidPathException e) {
      throw Failure.malformed(Text.quote(path, 80) + " is not a path.");
    }
  }
}
