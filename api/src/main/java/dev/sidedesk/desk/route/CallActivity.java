package dev.sidedesk.desk.route;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.CloseRequest;
import dev.sidedesk.call.CommentsRequest;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.ListRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.ResizeRequest;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.call.ShowRequest;
import dev.sidedesk.call.UpRequest;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.call.operation.Run;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.record.history.StepLog;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a project's activity what no step tells of: calls that were refused or failed as a whole,
 * and replays.
 */
public record CallActivity(Owner owner) {
  private static final int COMPARED = 40;

  /**
   * Notes a call that never started; null for one that could not be read. {@code why} must quote
   * nothing of it.
   */
  public void refused(@Nullable Request request, String why) {
    put(request == null ? "Sent a call" : "Tried to " + describe(request), why);
  }

  /** Notes an agent's call that began at {@code began}, by its reply as it left the desk. */
  public void ended(Request request, JsonNode reply, Instant began) {
    String why = Text.line(reply.at("/error/message").asText(), 400);
    if (request instanceof FlowRequest flow && flow.runs())
      put(
          "Replayed "
              + (flow.all()
                  ? "every flow"
                  : Text.join(
                      ", ",
                      flow.run(),
                      name -> name.replaceFirst("^c(\\d+)$", "the steps of comment $1"))),
          why);
    else if (request instanceof VerifyRequest && reply.has("verdict"))
      put(
          Activity.VERIFIED + reply.get("verdict").asText(),
          reply.get("verdict").asText().equals("incomplete")
              ? "Part of it could not be checked."
              : why.replace(", and verify again", ""));
    else if (request instanceof VerifyRequest && reply.has("kept"))
      put("Accepted the pages as they are", why);
    else if (!why.isEmpty() && !isTold(why, began)) put("Tried to " + describe(request), why);
  }

  /**
   * Keeps the results of a flow call's replays, whoever asked for them. A flow that is saved anew
   * has none.
   */
  void noteResults(FlowRequest request, Reply reply) {
    if (request.save() instanceof String name && reply.fields().has("path"))
      owner.activity().setFlowResult(name, null);
    if (!request.runs()) return;
    for (JsonNode flow : reply.fields().path("flows"))
      if (!flow.path("status").asText().equals("skipped"))
        owner
            .activity()
            .setFlowResult(
                flow.path("name").asText(),
                new Activity.FlowResult(
                    Instant.now(), flow.path("ok").asBoolean(), flow.path("failed_step").asInt()));
  }

  private boolean isTold(String why, Instant began) {
    return owner.activity().rows().stream()
        .anyMatch(row ->
            !row.time().isBefore(began)
                && !row.why().isEmpty()
                && why.contains(row.why().substring(0, Math.min(COMPARED, row.why().length()))));
  }

  private void put(String words, String why) {
    StepLog steps = owner.steps();
    owner
        .activity()
        .put(
            new Activity.Row(
                Instant.now(),
                "",
                steps.redactSecrets(words),
                !why.isEmpty(),
                steps.redactSecrets(why)));
  }

  private static String describe(Request request) {
    return switch (request) {
      case InteractRequest interact ->
          interact
              .interaction()
              .operations()
              .findFirst()
              // A line that never ran may have been meant for a password prompt.
              .map(first -> first instanceof Run ? "run a command" : first.describe())
              .orElse("look at a tab");
      case OpenRequest _ -> "open a tab";
      case CloseRequest _ -> "close a tab";
      case ScreenshotRequest _ -> "take a screenshot";
      case ShowRequest show -> show.ask() == null ? "show you a tab" : "ask you something";
      case ResizeRequest _ -> "resize the window";
      case CommentsRequest _ -> "read or answer comments";
      case UpRequest _ -> "start the app";
      case FlowRequest flow ->
          flow.runs() ? "replay a flow" : flow.save() != null ? "save a flow" : "read a flow";
      case VerifyRequest _ -> "verify the work";
      case ListRequest _ -> "list the tabs";
    };
  }
}
