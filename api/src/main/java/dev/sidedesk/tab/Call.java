package dev.sidedesk.tab;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Failure;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.record.history.Effect;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call under way, or one step of it: its caller, its deadline and its reply so far. */
public final class Call {

  /**
   * What holds for the steps of a flow, which may be a stranger's.
   *
   * @param hasMocks whether it can make a page of its own that asks for a secret
   * @param patience the seconds for which an operation that sent no input is tried again
   */
  public record FlowTerms(boolean hasMocks, double patience) {}

  private final Caller caller;
  private final @Nullable FlowTerms flow;
  private final List<Effect> effects;
  private final Reply reply = new Reply();
  private final long started = System.nanoTime();
  private final Set<String> recordable;
  private volatile Deadline deadline;
  private @Nullable Predicate<String> dialogRule;
  private QueueSlot slot = QueueSlot.NONE;

  public Call(Caller caller) {
    this(
        caller,
        null,
        new CopyOnWriteArrayList<>(),
        Deadline.never(),
        ConcurrentHashMap.newKeySet());
  }

  private Call(
      Caller caller,
      @Nullable FlowTerms flow,
      List<Effect> effects,
      Deadline deadline,
      Set<String> recordable) {
    this.caller = caller;
    this.flow = flow;
    this.effects = effects;
    this.deadline = deadline;
    this.recordable = recordable;
  }

  /** A part of this call with a reply of its own, which is cancelled when this is. */
  public Call part() {
    return part(caller, flow, effects);
  }

  /** A call that this one makes on the way, perhaps as another caller or as a flow's step. */
  public Call nested(Caller as, @Nullable FlowTerms terms) {
    return part(as, terms, new CopyOnWriteArrayList<>());
  }

  private Call part(Caller as, @Nullable FlowTerms terms, List<Effect> observed) {
    Call part = new Call(as, terms, observed, deadline, recordable);
    part.slot = slot;
    part.dialogRule = dialogRule;
    return part;
  }

  public Caller caller() {
    return caller;
  }

  @Nullable FlowTerms flow() {
    return flow;
  }

  /** What the handlers of its steps have observed. */
  public List<Effect> effects() {
    return effects;
  }

  public Reply reply() {
    return reply;
  }

  /** When the call arrived, by {@link System#nanoTime}. */
  public long started() {
    return started;
  }

  /** The running step's deadline. Outside a step it holds only the call's cancellation. */
  public Deadline deadline() {
    return deadline;
  }

  void setDeadline(Deadline ofStep) {
    deadline = ofStep;
  }

  /** Ends the time limit that the call's own fields set, since each of its steps has its own. */
  public void liftTimeLimit() {
    deadline = deadline.unlimited();
  }

  /** Adds a check that throws once the call must not go on, as when its tab has closed. */
  public void guard(Runnable check) {
    deadline = deadline.guardedBy(check);
  }

  /** Runs work, and puts its failure in the reply. */
  public void attempt(Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      reply.fail(failure);
    } catch (RuntimeException | StackOverflowError bug) {
      reply.fail(Failure.internal(bug));
    }
  }

  /** What decides, by a dialog's words, whether to accept it; null leaves that to the step. */
  public @Nullable Predicate<String> dialogRule() {
    return dialogRule;
  }

  public void setDialogRule(Predicate<String> rule) {
    dialogRule = rule;
  }

  /** Notes that a text of the call went somewhere visible, and so may be recorded. */
  void allowRecording(String text) {
    recordable.add(text);
  }

  /** Whether a text that might have been a password was seen not to be one. */
  public boolean mayRecord(String text) {
    return recordable.contains(text);
  }

  public QueueSlot slot() {
    return slot;
  }

  public void setSlot(QueueSlot newSlot) {
    slot = newSlot;
  }

  /** Runs a wait, during which looks and interrupting keys may use the tab. */
  public <T> T whileWaiting(Supplier<T> wait) {
    return slot.whileWaiting(this, wait);
  }
}
