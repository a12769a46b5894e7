package dev.sidedesk.tab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.PictureOptions;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Fields;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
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
  private final Project project;
  private final Set<String> agents = ConcurrentHashMap.newKeySet();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile String name = "";
  private volatile boolean closed;
  private volatile String attention = "";
  private volatile @Nullable Instant lastAgentUse;

  protected Tab(String id, Kind kind, Project project) {
    this.id = id;
    this.kind = kind;
    this.project = project;
  }

  public final String id() {
    return id;
  }

  public final Kind kind() {
    return kind;
  }

  public final Project project() {
    return project;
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
    project.save();
  }

  /** Why the tab wants the person to look; empty once they have. */
  @Internal
  public final String attention() {
    return attention;
  }

  @Internal
  public final void askAttention(String why) {
    if (why.equals(attention) || (why.equals("bell") && !attention.isEmpty())) return;
    attention = why;
    project.changed();
  }

  @Internal
  public final void noteLookedAt() {
    askAttention("");
  }

  @Internal
  public final void noteAgentUse() {
    lastAgentUse = Instant.now();
  }

  @Internal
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
    project.changed();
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
  public int errors() {
    return 0;
  }

  public OptionalInt exitCode() {
    return OptionalInt.empty();
  }

  /**
   * Makes what carries out one call. A subclass overrides either this or the four methods below.
   */
  @Internal
  public TabDriver drive(Interaction interaction, Call call) {
    return new ReleasedTabDriver(this, interaction, call);
  }

  private TabDriver driverOf(Call call) {
    if (call.driver == null) call.driver = drive(Interaction.of(call.whole()), call);
    return call.driver;
  }

  /**
   * Gets ready for a call's steps.
   *
   * @deprecated Submit the call to the desk, whose route also applies the ceiling, the queue and
   *     the person's control.
   */
  @Deprecated
  public void begin(Call call) {
    call.driver = null;
    driverOf(call).begin(new StepContext(this, Interaction.of(call.whole()).own(), call));
  }

  /**
   * Carries out one step, without any that it lists, or throws why it could not.
   *
   * @deprecated As {@link #begin}.
   */
  @Deprecated
  public void perform(Step step, Call call) {
    Interaction withSettings =
        Interaction.parse(
            Fields.json(call.whole()).set("steps", Fields.json(step).without("steps")));
    driverOf(call).perform(new StepContext(this, withSettings.steps().getFirst(), call));
  }

  /**
   * Ends the report and adds the snapshot, after success and failure alike.
   *
   * @deprecated As {@link #begin}.
   */
  @Deprecated
  public void finish(Call call) {
    driverOf(call).finish();
  }

  /**
   * Answers a screenshot.
   *
   * @deprecated As {@link #begin}.
   */
  @Deprecated
  public void screenshot(Action.Screenshot action, Call call) {
    driverOf(call)
        .screenshot(
            action,
            new KeptPictures(PictureOptions.NONE, project),
            new StepContext(this, Interaction.LOOK.own(), call));
  }

  /** What a restarted desk needs to bring the tab back. */
  public abstract ObjectNode saved();

  /**
   * Notes what was done: in full for the agent's report, in plain words for the person's activity
   * list.
   */
  public final void did(Call call, String report, String plain, @Nullable Point where) {
    call.reply().say(report);
    if (!call.caller().person()) project.log(new Activity(Instant.now(), id, plain, null, where));
  }
}
