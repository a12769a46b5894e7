package dev.sidedesk.page.handler;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Script;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.script.Frames;
import org.jspecify.annotations.Nullable;

/**
 * Runs an agent's script as a console would: with top-level await, repeatable declarations, and the
 * last statement's value.
 */
public record Scripts(PageContext context) {
  private static final String BUNDLE = "repl";

  /** {@code undefined} tells a script with no value from one whose value is null. */
  private record Outcome(
      boolean pending, @Nullable String error, @Nullable JsonNode value, boolean undefined) {}

  public PageResult run(Script script) {
    context.step().allowRecording(script.script());
    String prepared = prepare(script.script());

    context.step().noteInput();
    Outcome outcome =
        context
            .frames()
            .afterScript(prepared, "outcome", Outcome.class)
            .ifKnown()
            .orElseThrow(Scripts::documentWent);
    if (outcome.pending()) outcome = context.call().whileWaiting(this::awaitPromise);
    if (outcome.error() instanceof String error)
      throw new Failure(ErrorCode.SCRIPT_ERROR, "The script threw " + Text.line(error, 1000));
    return new PageResult.Evaluated(
        outcome.undefined() ? null : requireNonNullElse(outcome.value(), NullNode.instance));
  }

  private String prepare(String source) {
    Frames frames = context.frames();
    ObjectNode arguments = Json.object().put("source", source).put("entry", frames.entryName());
    if (frames.ask(frames.top(), "prepareScript", arguments, String.class)
        instanceof FrameAnswer.Value<String>(String prepared)) return prepared;
    frames.load(frames.top(), BUNDLE);
    return frames.inTop("prepareScript", arguments, String.class);
  }

  private Outcome awaitPromise() {
    Deadline deadline = context.step().deadline();
    for (long pause = 1; !deadline.passed(); pause = Math.min(25, pause * 2)) {
      context.deadline().sleep(pause);
      Outcome outcome =
          context
              .frames()
              .ask(context.frames().top(), "outcome", Json.object(), Outcome.class)
              .ifKnown()
              .orElseThrow(Scripts::documentWent);
      if (!outcome.pending()) return outcome;
    }
    throw new Failure(
        ErrorCode.TIMEOUT, "The script's promise did not settle within " + deadline + ".");
  }

  private static Failure documentWent() {
    return new Failure(
        ErrorCode.SCRIPT_ERROR,
        "The page went to another document before the script gave its value.");
  }
}
