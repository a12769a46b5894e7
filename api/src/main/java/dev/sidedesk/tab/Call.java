package dev.sidedesk.tab;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.operation.StepSettings;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call under way: its caller, its reply so far, and the reasons to stop early. */
public final class Call {
  public static final double DEFAULT_SECONDS = StepSettings.DEFAULT_SECONDS;
  public static final double LONG_SECONDS = StepSettings.LONG_SECONDS;

  private final Caller caller;
  private final Reply reply = new Reply();
  private final AtomicReference<@Nullable Failure> stopped;
  private final List<Runnable> guards = new ArrayList<>();
  private final long started = System.nanoTime();
  private @Nullable Predicate<String> dialogRule;
  private final Set<String> recordable;
  private QueueSlot slot = QueueSlot.NONE;

  // Only for callers of a tab's released methods, which have no driver of their own to hold.
  private Step whole = Step.LOOK;
  @Nullable TabDriver driver;

  public Call(Caller caller) {
    this(caller, new AtomicReference<>(), ConcurrentHashMap.newKeySet());
  }

  private Call(Caller caller, AtomicReference<@Nullable Failure> stopped, Set<String> recordable) {
    this.caller = caller;
    this.stopped = stopped;
    this.recordable = recordable;
  }

  /** A part of this call with a reply of its own, which stops when this does. */
  public Call part() {
    return part(caller);
  }

  /** The same for a caller with other variables. */
  @Internal
  public Call part(Caller as) {
    Call part = new Call(as, stopped, recordable);
    part.guards.addAll(guards);
    part.slot = slot;
    part.dialogRule = dialogRule;
    return part;
  }

  public Caller caller() {
    return caller;
  }

  public Reply reply() {
    return reply;
  }

  /** When the call arrived, by {@link System#nanoTime}. */
  public long started() {
    return started;
  }

  /** The call's own fields, for a tab that implements {@link Tab#perform} itself. */
  public Step whole() {
    return whole;
  }

  public void setWhole(Step step) {
    whole = step;
  }

  /** The deadline for a step's wait: its timeout, else the call's, else the default. */
  public Deadline deadline(Step step, double otherwise) {
    return Deadline.in(
        step.timeout() != null ? step.timeout() : requireNonNullElse(whole.timeout(), otherwise));
  }

  /** Stops the call at its next check. Any thread. */
  public void stop(Failure why) {
    stopped.compareAndSet(null, why);
  }

  /** Adds a check that throws once the call must not go on. */
  public void guard(Runnable check) {
    guards.add(check);
  }

  /**
   * Throws if the call was cancelled, its tab closed or its project paused. Every wait calls this.
   */
  public void check() {
    Failure why = stopped.get();
    if (why != null) throw why;
    guards.forEach(Runnable::run);
  }

  public void sleep(long millis) {
    new Signal().await(this, Deadline.in(millis / 1000.0), () -> false);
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
  @Internal
  public boolean mayRecord(String text) {
    return recordable.contains(text);
  }

  @Internal
  public QueueSlot slot() {
    return slot;
  }

  @Internal
  public void setSlot(QueueSlot newSlot) {
    slot = newSlot;
  }

  /** Runs a wait, during which looks and interrupting keys may use the tab. */
  @Internal
  public <T> T whileWaiting(Supplier<T> wait) {
    return slot.whileWaiting(this, wait);
  }
}
