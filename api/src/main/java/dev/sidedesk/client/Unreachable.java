package dev.sidedesk.client;

import java.io.IOException;
import java.nio.file.AccessDeniedException;

/**
 * The desk cannot be used, for a reason that starting another would not fix. The message says what
 * would.
 */
public final class Unreachable extends IOException {
  private static final long serialVersionUID = 1;

  private final String code;

  public Unreachable(String code, String message) {
    super(message);
    this.code = code;
  }

  public String code() {
    return code;
  }

  /**
   * Whether the system refused the operation, as a sandbox does, rather than finding nothing there.
   */
  public static boolean isDenial(IOException e) {
    String why = String.valueOf(e.getMessage());
    return e instanceof AccessDeniedException
        || why.contains("not permitted")
        || why.contains("Permission denied")
        || why.contains("Read-only file system");
  }

  public static Unreachable denied(Address address) {
    return new Unreachable(
        "denied",
        "This shell's sandbox denies the unix socket "
            + address.socket()
            + ". A desk may well be running; none was started. Use Sidedesk's MCP tools, or ask the person to allow the socket:\n"
            + "  Claude Code: in settings.json, sandbox.network.allowUnixSockets: [\""
            + address.socket()
            + "\"] on macOS, or sandbox.network.allowAllUnixSockets: true on Linux.\n"
            + "  Codex: approve running this command outside the sandbox, or set sandbox_workspace_write.network_access = true.");
  }
}
