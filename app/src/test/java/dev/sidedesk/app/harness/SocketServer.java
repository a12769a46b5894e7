package dev.sidedesk.app.harness;

/** A WebSocket server that echoes, in a terminal of the agent's. */
public final class SocketServer {
  private SocketServer() {}

  /** Starts it, and returns its port. */
  public static String start(Agent agent) {
    return agent
        .call(
            "`action`:`open`,`command`:%s,`wait_match`:%s",
            "node '" + TestDesk.ROOT + "/app/src/test/apps/sockets.mjs'", "port \\d+\\.")
        .ok()
        .snapshot()
        .replaceAll("\\D", "");
  }
}
