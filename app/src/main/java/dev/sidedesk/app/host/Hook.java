package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.PlainJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Answers a Claude Code hook: tells of unread comments, or closes the agent's tabs as it ends. It
 * never starts a desk.
 */
public final class Hook {
  /**
   * Set by hook.sh, to its event. A hook that is declared with no event gets the whole comments.
   */
  private static final String EVENT = "_SIDEDESK_HOOK";

  /** The exit code with which a waiting hook starts a turn. */
  private static final int WAKE = 2;

  /** The reasons for a SessionEnd after which the same host goes on in another conversation. */
  private static final Set<String> HOST_GOES_ON = Set.of("clear", "resume");

  private Hook() {}

  /** Answers the event that hook.sh names, and returns the hook's exit code. */
  public static int run(InputStream in, OutputStream out, OutputStream err, Map<String, String> env)
      throws IOException {
    String event = env.getOrDefault(EVENT, "");
    if (event.isEmpty() || event.equals("SessionEnd")) {
      answer(in, out, env);
      return 0;
    }
    boolean waking = event.equals("wait");
    try (Link link = Link.join(Address.of(env), Link.hello(env))) {
      if (link == null
          || !(link.result("announce", Map.of("waking", waking)).get("text") instanceof String text)
          || text.isEmpty()) return 0;
      if (waking) err.write((text + "\n").getBytes(UTF_8));
      else out.write(context(event, text));
      link.acknowledge(0);
      return waking ? WAKE : 0;
    }
  }

  private static byte[] context(String event, String text) {
    return (PlainJson.write(
                Map.of(
                    "hookSpecificOutput",
                    Map.of("hookEventName", event, "additionalContext", text)))
            + "\n")
        .getBytes(UTF_8);
  }

  public static void answer(InputStream in, OutputStream out, Map<String, String> env)
      throws IOException {
    JsonNode event = Json.read(new String(in.readAllBytes(), UTF_8));
    String name = event.path("hook_event_name").asText();
    boolean ends = name.equals("SessionEnd");
    if (!event.path("agent_id").asText("").isEmpty()) return;
    // An agent with no name of its own cannot tell its tabs from another's.
    if (ends
        && (HOST_GOES_ON.contains(event.path("reason").asText())
            || env.getOrDefault("SIDEDESK_AGENT", "").isEmpty())) return;
    try (Link link =
        Link.join(
            Address.of(env),
            Link.hello(event.path("cwd").asText(System.getProperty("user.dir")), env))) {
      if (link == null) return;
      Map<String, Object> command =
          Map.of("arguments", List.of("window", ends ? "--end" : "--said"));
      if (ends) {
        // This hook has a second and a half. The desk finishes closing by itself.
        link.send(PlainJson.write(Map.of("method", "command", "params", command)));
        return;
      }
      if (!(link.result("command", command).get("stdout") instanceof String said) || said.isEmpty())
        return;
      out.write(
          context(
              name,
              said + "\nAnswer with Sidedesk's comments tool once you have made the change."));
      link.acknowledge(0);
    }
  }
}
