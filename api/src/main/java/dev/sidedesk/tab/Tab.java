package dev.sidedesk.tab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.record.history.StepRecord;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A page or a terminal. It works in full with no view attached; views mirror it. */
public abstract class Tab {
  private final String id;
  private final Kind kind;
  private final TabOwner owner;
  private final Set<String> agents = ConcurrentHashMap.newKeySet();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile String name = "";
  private volatile boolean closed;
  private volatile String attention = "";
  private volatile @Nullable Instant lastAgentUse;

  protected Tab(String id, Kind kind, TabOwner owner) {
    this.id = id;
    this.kind = kind;
    this.owner = owner;
  }

  public final String id() {
    return id;
  }

  public final Kind kind() {
    return kind;
  }

  public final TabOwner owner() {
    return owner;
  }

  /**
   * The named agents that opened or used the tab and have not ended. An empty name stands for a
   * caller without one.
   */
  public final Set<String> agents() {
    return agents;
  }

  /** The name that the person gave, else the tab's own title. */
  public final String title() {
    return name.isEmpty() ? Text.line(ownTitle(), 120) : name;
  }

  public final String name() {
    return name;
  }

  public final void rename(String newName) {
    name = Text.line(newName, 120);
    owner.save();
  }

  /** Why the tab wants the person to look; empty once they have. */
  public final String attention() {
    return attention;
  }

  public final void askAttention(String why) {
    if (why.equals(attention) || (why.equals("bell") && !attention.isEmpty())) return;
    attention = why;
    owner.save();
  }

  public final void noteLookedAt() {
    askAttention("");
  }

  public final void noteAgentUse() {
    lastAgentUse = Instant.now();
  }

  public final Optional<Instant> lastAgentUse() {
    return Optional.ofNullable(lastAgentUse);
  }

  public final boolean isClosed() {
    return closed;
  }

  /** Whether a call is under way, or the tab itself is at work. */
  public final boolean isBusy() {
    return calls.get() > 0 || isWorking();
  }

  /** Counts a call in or out. */
  public final void countCall(int change) {
    calls.addAndGet(change);
    owner.changed();
  }

  public final void close() {
    closed = true;
    release();
  }

  protected abstract String ownTitle();

  protected abstract boolean isWorking();

  protected abstract void release();

  /** The address or the command, for lists. */
  public abstract String detail();

  /** How many errors the tab shows now. */
  public abstract int errors();

  /** The exit code of the tab's program, once that has ended. */
  public OptionalInt exitCode() {
    return OptionalInt.empty();
  }

  /** Makes what carries out one call. */
  public abstract TabDriver drive(Interaction interaction, Call call);

  /** What a restarted desk needs to bring the tab back. */
  public abstract ObjectNode saved();

  /**
   * Notes what was done: in full for the agent's report, in plain words for the person's activity
   * list.
   */
  public final void did(Call call, String report, String plain) {
    call.reply().say(report);
    if (!call.caller().person()) owner.steps().add(StepRecord.note(id, plain));
  }
}
