package dev.sidedesk.comment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Internal;

/**
 * What a comment has beside its released fields.
 *
 * @param cause the person's last steps and the failures that followed, or empty
 * @param line the terminal's line that its text was on, or -1
 * @param announced whether an agent has been woken or told that its latest turn is waiting
 * @param replay what the last replay of its steps showed, or empty
 * @param flow the steps that led to it, as a flow's JSON, or empty
 */
@Internal
public record CommentNotes(String cause, long line, boolean announced, String replay, String flow) {
  public static final CommentNotes NONE = new CommentNotes("", -1, false, "", "");

  static CommentNotes from(JsonNode json) {
    return new CommentNotes(
        json.path("cause").asText(),
        json.path("line").asLong(-1),
        json.path("announced").asBoolean(),
        json.path("replay").asText(),
        json.path("flow").asText());
  }

  public CommentNotes withAnnounced(boolean now) {
    return new CommentNotes(cause, line, now, replay, flow);
  }

  public CommentNotes withReplay(String outcome) {
    return new CommentNotes(cause, line, announced, outcome, flow);
  }

  ObjectNode addTo(ObjectNode json) {
    return json.put("cause", cause)
        .put("line", line)
        .put("announced", announced)
        .put("replay", replay)
        .put("flow", flow);
  }
}
