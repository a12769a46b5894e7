package dev.sidedesk.tab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Retry;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.PursueGoal;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.security.secret.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * What a handler gets for one step: its operations, deadline and secrets, and a reply of its own
 * for the results.
 */
public final class StepContext {
  /** Runs a goal, whose own steps take the route again. */
  public interface Goals {
    void pursue(PursueGoal goal, StepContext context);
  }

  private static final int LONGEST_PASSWORD = 1024;
  private static final int MOST_PASSWORD_LINES = 4;

  private final Tab tab;
  private final Step step;
  private final Call call;
  private final Goals goals;
  private @Nullable Operation current;
  private int inputs;
  private @Nullable StepRecord lastRecord;

  /** A context for work around the steps, such as opening a tab, in which no goal can run. */
  public StepContext(Tab tab, Step step, Call call) {
    this(
        tab,
        step,
        call,
        0,
        (goal, _) -> {
          throw new IllegalStateException("Cannot " + goal.describe() + " outside a step");
        });
  }

  /** {@code spentNanos} is the part of the step's timeout that is already used up. */
  public StepContext(Tab tab, Step step, Call call, long spentNanos, Goals goals) {
    this.tab = tab;
    this.step = step;
    this.call = call;
    this.goals = goals;
    if (step.settings().timeout() instanceof Double seconds)
      call.setDeadline(call.deadline().renewed(seconds).less(spentNanos));
    else allowByDefault(StepSettings.DEFAULT_SECONDS);
  }

  public Step step() {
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

  public Deadline deadline() {
    return call.deadline();
  }

  /** Gives the work that follows this many seconds, unless the step has a timeout of its own. */
  public Deadline allowByDefault(double seconds) {
    if (step.settings().timeout() == null) call.setDeadline(call.deadline().renewed(seconds));
    return call.deadline();
  }

  /** Notes that input reaches the tab, so that a failure from here on is not retried. */
  public void noteInput() {
    inputs++;
  }

  /** How many inputs the step has sent. */
  public int inputs() {
    return inputs;
  }

  /** Hands each operation to a kind of tab's handler, in that kind's order. */
  public <T extends Operation> void forEach(Class<T> kind, Consumer<T> handler) {
    boolean recorded = !step.onlyLooks() && !caller().person();
    boolean acted = false;
    try {
      for (T operation : step.inOrderOf(kind)) {
        deadline().check();
        current = operation;
        allowByDefault(operation.defaultTimeout());
        if (recorded && !operation.onlyLooks()) tab.owner().steps().begin(tab.id());
        double patience = call.flow() instanceof Call.FlowTerms flow ? flow.patience() : 0;
        retrying(
            patience,
            () -> {
              handler.accept(operation);
              return true;
            });
        acted |= !operation.onlyLooks();
      }
    } catch (Failure failure) {
      record(
          "Tried to " + (current == null ? "start" : current.describe()),
          null,
          null,
          Text.line(failure.getMessage(), 300));
      throw acted ? failure.afterInput() : failure;
    } finally {
      if (recorded) tab.owner().steps().end(tab.id());
    }
  }

  /**
   * Repeats an attempt for so many seconds while it fails for a passing reason before any input.
   */
  public <T> T retrying(double seconds, Supplier<T> attempt) {
    return Retry.until(
        deadline().inner(seconds),
        () -> {
          int before = inputs;
          try {
            return attempt.get();
          } catch (Failure failure) {
            throw inputs == before ? failure : failure.afterInput();
          }
        });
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
    Secrets secrets = Secrets.of(caller().env()).or(tab.owner().unsavedSecrets());
    String revealed = secrets.reveal(text, host);
    if (call.flow() instanceof Call.FlowTerms flow && !revealed.equals(text))
      secrets.checkForFlow(text, host, flow.hasMocks());
    return revealed;
  }

  /**
   * Fills in the secrets that a saved flow has in place of credentials, for the host of an address.
   * Any other call's text stays as it is.
   */
  public String revealInFlow(String text, String address) {
    if (call.flow() == null || !text.contains("{{")) return text;
    if (!(HttpUrl.parse(address) instanceof HttpUrl url) || url.host().contains("{"))
      throw new Failure(
          ErrorCode.WRONG_SITE, "A flow uses a secret only on a page with a host of its own.");
    return reveal(text, url.host() + ":" + url.port());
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
      text.lines().map(String::strip).forEach(tab.owner()::keepOffRecord);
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
    lastRecord =
        new StepRecord(
            Instant.now(),
            tab.id(),
            StepRecord.Actor.AGENT,
            fields,
            plain,
            target,
            where,
            problem,
            List.of());
    tab.owner().steps().add(lastRecord);
  }

  private String recordable(String text) {
    if (call.mayRecord(text)) return text;
    String masked = tab.owner().steps().redactSecrets(text);
    return masked.matches("\\{\\{secret:[\\w.-]+}}") ? masked : SecretTexts.NOT_RECORDED;
  }

  /** Credits something to the tab's last step, however long ago that was. */
  public void observeLate(Effect effect) {
    tab.owner().steps().observeLate(tab.id(), effect);
  }

  public void observe(Effect effect) {
    call.effects().add(effect);
    tab.owner().steps().observe(tab.id(), effect);
  }

  /** Notes for the person that what was just done had a bad result, though the call goes on. */
  public void noteFault() {
    if (lastRecord != null) tab.owner().steps().noteFault(lastRecord, "");
  }
}
