package dev.sidedesk.tab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.history.DurableTarget;
import dev.sidedesk.history.Effect;
import dev.sidedesk.history.StepRecord;
import dev.sidedesk.operation.Operation;
import dev.sidedesk.operation.ParsedStep;
import dev.sidedesk.operation.PursueGoal;
import dev.sidedesk.operation.SecretTexts;
import dev.sidedesk.operation.StepSettings;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.secret.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a handler gets for one step: its operations, deadline and secrets, and a reply of its own
 * for the results.
 */
@Internal
public final class StepContext {
  /** Runs a goal, whose own steps take the route again. */
  public interface Goals {
    void pursue(PursueGoal goal, StepContext context);
  }

  private static final int LONGEST_PASSWORD = 1024;
  private static final int MOST_PASSWORD_LINES = 4;

  private final Tab tab;
  private final ParsedStep step;
  private final Call call;
  private final Goals goals;
  private final @Nullable Deadline limit;
  private @Nullable Operation current;

  /** For work that is no goal. */
  public StepContext(Tab tab, ParsedStep step, Call call) {
    this(tab, step, call, 0, (_, _) -> {});
  }

  /** {@code spentNanos} is the part of the step's timeout that is already used up. */
  public StepContext(Tab tab, ParsedStep step, Call call, long spentNanos, Goals goals) {
    this.tab = tab;
    this.step = step;
    this.call = call;
    this.goals = goals;
    limit =
        step.settings().timeout() instanceof Double seconds
            ? Deadline.in(seconds).less(spentNanos)
            : null;
  }

  public ParsedStep step() {
    return step;
  }

  public Call call() {
    return call;
  }

  public Caller caller() {
    return call.caller();
  }

  public Reply reply() {
    return call.reply();
  }

  public String tabId() {
    return tab.id();
  }

  /** When the present operation gives up: at the step's own timeout, else after its default. */
  public Deadline deadline() {
    return deadline(current == null ? StepSettings.DEFAULT_SECONDS : current.defaultTimeout());
  }

  public Deadline deadline(double defaultSeconds) {
    return limit != null ? limit : Deadline.in(defaultSeconds);
  }

  /** Hands each operation to a kind of tab's handler, in that kind's order. */
  public <T extends Operation> void forEach(Class<T> kind, Consumer<T> handler) {
    boolean recorded = !step.onlyLooks() && !caller().person();
    try {
      for (T operation : step.inOrderOf(kind)) {
        call.check();
        current = operation;
        if (recorded && !operation.onlyLooks()) tab.project().steps().begin(tab.id());
        handler.accept(operation);
      }
    } catch (Failure failure) {
      record(
          "Tried to " + (current == null ? "start" : current.describe()),
          null,
          null,
          Text.line(failure.getMessage(), 300));
      throw failure;
    } finally {
      if (recorded) tab.project().steps().end(tab.id());
    }
  }

  /** Runs a wait, during which looks and interrupting keys may use the tab. */
  public void whileWaiting(Runnable wait) {
    call.whileWaiting(() -> {
      wait.run();
      return true;
    });
  }

  public void pursue(PursueGoal goal) {
    goals.pursue(goal, this);
  }

  /**
   * The text with its secrets filled in, for typing on a host with its port, or, for null, outside
   * a page.
   */
  public String reveal(String text, @Nullable String host) {
    Secrets secrets = Secrets.of(caller().env());
    String revealed = secrets.reveal(text, host);
    if (caller().env().get(Caller.FLOW) instanceof String flow && !revealed.equals(text))
      secrets.checkForFlow(text, host, flow.equals(Caller.MOCKED_FLOW));
    return revealed;
  }

  /** Notes that a text of the call, as written, goes somewhere visible. No other is recorded. */
  public void allowRecording(String text) {
    call.allowRecording(text);
  }

  /**
   * Masks a password wherever it later shows in the journal. Bulk input is no password, and is only
   * left out.
   */
  public void hidePassword(String text) {
    if (text.length() <= LONGEST_PASSWORD && text.lines().count() <= MOST_PASSWORD_LINES)
      text.lines().map(String::strip).forEach(tab.project()::keepOffRecord);
  }

  /** Notes what was done: in full for the agent's report, and in plain words for the record. */
  public void did(String report, String plain) {
    did(report, plain, null, null);
  }

  public void did(
      String report, String plain, @Nullable DurableTarget target, @Nullable Point where) {
    reply().say(report);
    record(plain, target, where, null);
  }

  /** Records what was done, where the reply says so by other means. */
  public void record(String plain) {
    record(plain, null, null, null);
  }

  private void record(
      String plain,
      @Nullable DurableTarget target,
      @Nullable Point where,
      @Nullable String problem) {
    if (caller().person()) return;
    JsonNode fields =
        current == null
            ? Json.object()
            : SecretTexts.map(Fields.json((Record) current), this::recordable);
    tab.project()
        .record(
            new StepRecord(
                Instant.now(),
                tab.id(),
                StepRecord.Actor.AGENT,
                fields,
                plain,
                target,
                where,
                problem,
                List.of()));
  }

  private String recordable(String text) {
    if (call.mayRecord(text)) return text;
    String masked = tab.project().steps().redactSecrets(text);
    return masked.matches("\\{\\{secret:[\\w.-]+}}") ? masked : SecretTexts.NOT_RECORDED;
  }

  /** Credits something to the tab's last step, however long ago that was. */
  public void observeLate(Effect effect) {
    tab.project().steps().observeLate(tab.id(), effect);
  }

  public void observe(Effect effect) {
    tab.project().steps().observe(tab.id(), effect);
  }
}
