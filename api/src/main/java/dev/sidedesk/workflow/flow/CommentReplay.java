package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.tab.Call;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Replays the steps that led to a comment, and says whether its failure is still there. */
record CommentReplay(Comment comment, Comments comments, boolean sendsWrites) {
  /** A failure may follow the last step's reply. */
  private static final double LATE_SECONDS = 0.5;

  Outcome run(Function<Flow, Replay> replayer, Call call) {
    String saved = comment.origin().flow();
    if (saved.isEmpty())
      throw new Failure(
          ErrorCode.NO_FLOW,
          comment.id()
              + " has nothing to replay: no failure followed the person's steps in that page, or they left those out.");
    ObjectNode json = (ObjectNode) Json.read(saved);
    String session = json.remove("session").asText();
    if (json.remove("messages") instanceof JsonNode sent && sent.asBoolean() && !sendsWrites)
      throw new Failure(
          ErrorCode.BLOCKED,
          "The steps of "
              + comment.id()
              + " sent messages on a WebSocket, which no record can answer, so nothing was replayed. \"writes\": true sends them again.");
    JsonNode answers = requireNonNullElse(json.remove("answers"), Json.array());
    Flow flow = Flow.of(json);
    Replay replay = replayer.apply(flow);
    Outcome ran = replay.rerun(session, sendsWrites ? Json.array() : RecordedWrites.guard(answers));
    if (ran.failure() != null) return noted(ran, "The steps could not be replayed.");
    PageProbe probe = replay.page().probe(true);
    Supplier<List<Effect>> failures =
        () ->
            probe.effects().stream()
                .filter(Effect::isFailure)
                .filter(each ->
                    flow.known().contains(Varying.signatureOf(each))
                        || Comparison.isSerious(each, probe.address()))
                .toList();
    for (Deadline late = call.deadline().inner(30), quiet = call.deadline().inner(LATE_SECONDS);
        !late.passed() && failures.get().isEmpty() && (!quiet.passed() || probe.isWaiting()); )
      call.deadline().sleep(20);
    List<Effect> seen = failures.get();
    List<Effect.Requested> held =
        sendsWrites
            ? List.of()
            : probe.writesSince(Instant.EPOCH).stream()
                .map(PageProbe.Write::request)
                .filter(Effect.Requested::mocked)
                .toList();
    String stopped =
        held.stream()
            .filter(write ->
                write.status() == 0 && !PageProbe.BACKGROUND.matcher(write.address()).find())
            .map(write -> write.method() + " " + Varying.pathOf(write.address()))
            .findFirst()
            .orElse("");
    if (!held.isEmpty())
      call.reply()
          .say(
              Text.count(held.size(), "write")
                  + " did not reach the server, since the person's successful writes are answered from the record. \"writes\": true sends them again.");
    if (!stopped.isEmpty()
        && seen.stream().noneMatch(each -> flow.known().contains(Varying.signatureOf(each))))
      return noted(
          ran.judged(
              0,
              new Failure(
                  ErrorCode.BLOCKED,
                  "Cannot tell whether the failure is gone: the page tried "
                      + stopped
                      + ", which is not on record, and so was not sent.")),
          "Replayed, but a new request was held back.");
    if (seen.isEmpty())
      return noted(
          ran.judged(flow.known().size(), null),
          flow.known().isEmpty()
              ? "Replayed, with no failure to look for."
              : "Replayed: the failure is gone.");
    boolean same = seen.stream().anyMatch(each -> flow.known().contains(Varying.signatureOf(each)));
    String words = same ? "the failure is still there" : "another failure happens";
    String server =
        ServerLines.since(
            replay.page().owner(), Instant.now().minusNanos(System.nanoTime() - call.started()));
    Failure failure =
        new Failure(
            ErrorCode.FLOW_FAILED,
            "After "
                + Text.count(ran.steps(), "step")
                + " "
                + words
                + ": "
                + seen.stream()
                    .map(each -> Comparison.describe(each, probe))
                    .distinct()
                    .limit(3)
                    .collect(Collectors.joining("; "))
                + (server.isEmpty() ? "" : "\nThe server printed: " + server));
    return noted(ran.judged(0, failure), "Replayed: " + words + ".");
  }

  private Outcome noted(Outcome outcome, String forPin) {
    comments.update(comment, now -> now.withReplay(forPin));
    return outcome;
  }

  static String summary(Outcome outcome) {
    return outcome.failure() != null
        ? outcome.summary()
        : outcome.name()
            + ": "
            + Text.count(outcome.steps(), "step")
            + " replayed"
            + outcome.place()
            + (outcome.checks() == 0
                ? ". The comment holds no failure, so nothing was checked; look at "
                    + outcome.tab()
                    + "."
                : ", and the failure is gone.");
  }
}
