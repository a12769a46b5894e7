package dev.sidedesk.flow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.comment.Comment;
import dev.sidedesk.comment.Comments;
import dev.sidedesk.history.Effect;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Replays the steps that led to a comment, and says whether its failure is still there. */
record CommentReplay(Comment comment, Comments comments) {
  /** A failure may follow the last step's reply. */
  private static final double LATE_SECONDS = 0.5;

  Outcome run(Function<Flow, Replay> replayer, Call call) {
    String saved = comments.notes(comment).flow();
    if (saved.isEmpty())
      throw new Failure(
          ErrorCode.NO_FLOW,
          comment.id()
              + " has no steps: the person did nothing in that page before it, or left that out.");
    ObjectNode json = (ObjectNode) Json.read(saved);
    String session = json.remove("session").asText();
    Flow flow = Flow.of(json);
    Replay replay = replayer.apply(flow);
    Outcome ran = replay.rerun(session);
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
    for (Deadline late = Deadline.in(30), quiet = Deadline.in(LATE_SECONDS);
        !late.passed() && failures.get().isEmpty() && (!quiet.passed() || probe.isWaiting()); )
      call.sleep(20);
    List<Effect> seen = failures.get();
    if (seen.isEmpty())
      return noted(
          new Outcome(
              ran.name(),
              ran.steps(),
              ran.done(),
              flow.known().size(),
              0,
              null,
              ran.tab(),
              ran.seconds()),
          flow.known().isEmpty()
              ? "Replayed, with no failure to look for."
              : "Replayed: the failure is gone.");
    boolean same = seen.stream().anyMatch(each -> flow.known().contains(Varying.signatureOf(each)));
    String words = same ? "the failure is still there" : "another failure happens";
    String server =
        ServerLines.since(
            replay.page().project(), Instant.now().minusNanos(System.nanoTime() - call.started()));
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
    return noted(
        new Outcome(
            ran.name(), ran.steps(), ran.done(), 0, ran.steps(), failure, ran.tab(), ran.seconds()),
        "Replayed: " + words + ".");
  }

  private Outcome noted(Outcome outcome, String forPin) {
    comments.changeNotes(comment, notes -> notes.withReplay(forPin));
    return outcome;
  }

  static String summary(Outcome outcome) {
    return outcome.failure() != null
        ? outcome.summary()
        : outcome.name()
            + ": "
            + Text.count(outcome.steps(), "step")
            + " replayed"
            + (outcome.checks() == 0
                ? ". The comment holds no failure, so nothing was checked; look at "
                    + outcome.tab()
                    + "."
                : ", and the failure is gone.");
  }
}
