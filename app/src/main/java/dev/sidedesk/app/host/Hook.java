package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.PlainJson;
import dev.sidedesk.protocol.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/**
 * Answers a Claude Code hook: hands over unread comments, or closes the agent's tabs as it ends. It
 * never starts a desk.
 */
public final class Hook {
  private Hook() {}

  public static void answer(InputStream in, OutputStream out, Map<String, String> env)
      throws IOException {
    JsonNode event = Json.read(new String(in.readAllBytes(), UTF_8));
    String name = event.path("hook_event_name").asText();
    boolean ends = name.equals("SessionEnd");
    // After /clear the same agent goes on. With no name of its own, it cannot tell its tabs from
    // another's.
    if (ends
        && (event.path("reason").asText().equals("clear")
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
      String said =
          link.ask("command", command).get("result") instanceof Map<?, ?> result
              ? String.valueOf(result.get("stdout"))
              : "";
      if (said.isEmpty()) return;
      ObjectNode context =
          Json.object()
              .put("hookEventName", name)
              .put(
                  "additionalContext",
                  said + "\nAnswer with Sidedesk's comments tool once you have made the change.");
      out.write(
          (Json.write(Json.object().set("hookSpecificOutput", context)) + "\n").getBytes(UTF_8));
      link.acknowledge(0);
    }
  }
}
