package dev.sidedesk.page.handler;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Profile;
import dev.sidedesk.call.operation.Wait;
import dev.sidedesk.call.operation.WaitEdit;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.page.state.PageLog;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.View;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows one action until the page has finished what it set off: loads, requests, short timers and
 * rendering.
 */
public final class ActionSettler {
  private static final double PATIENCE = 2;
  private static final int NOTICEABLE_MILLIS = 300;

  /**
   * A frame's work since the action began. {@code turned} says that its event loop has gone round
   * since the last pulse.
   */
  private record Pulse(long activity, boolean turned, boolean busy) {}

  /**
   * A frame at an action's end. {@code blocked} and {@code refused} are the fields that kept a form
   * from being sent: by the browser's validation, and by the page's own.
   */
  private record Ending(
      List<String> blocked,
      List<String> refused,
      @Nullable String view,
      int held,
      @Nullable Boolean checked) {}

  private final PageState page;
  private final Frames frames;
  private final Traffic traffic;
  private final Document document;
  private final Call call;
  private final StepContext step;
  private final long started;
  private final int documentsBefore;
  private final int requestsBefore;
  private final int staysBefore;
  private final PageLog log;
  private final @Nullable Exchange navigationBefore;
  private final ObjectNode endArguments = Json.object();
  private Optional<Boolean> checked = Optional.empty();

  /** With {@code adopts}, timers that are about to fire count as the action's. */
  ActionSettler(PageContext context, long started, boolean adopts) {
    this.started = started;
    frames = context.frames();
    traffic = context.page().traffic();
    document = context.page().document();
    step = context.step();
    call = context.call();
    page = context.page();
    observe(
        Effect.Moment.BEFORE,
        frames.inAll("begin", Json.object().put("adopts", adopts), View.Frame.class).stream()
            .map(Frames.FromFrame::value)
            .toList());
    documentsBefore = document.count.get();
    requestsBefore = traffic.count();
    staysBefore = document.stays.get();
    log = context.page().log();
    navigationBefore = traffic.navigation();
  }

  private void observe(Effect.Moment moment, List<View.Frame> shown) {
    if (!step.step().onlyLooks())
      View.of(page.shownAddress(), shown)
          .ifPresent(view -> step.observe(new Effect.Seen(moment, view, Instant.now())));
  }

  /** Has the action's end read a clicked element back, which saves a call to the page. */
  void readBack(Element clicked) {
    endArguments.put("clicked", clicked.ref());
  }

  /** The settled state of the element to read back, if it is a checkbox or the like. */
  Optional<Boolean> checked() {
    return checked;
  }

  boolean navigated() {
    return document.count.get() != documentsBefore;
  }

  /** Waits for the effect, then fails if it was a load that failed or a submit that was blocked. */
  public void await() {
    Deadline load = step.deadline();
    do {
      call.deadline().check();
      if (document.loading
          && !call.whileWaiting(() -> document.changed.await(load, () -> !document.loading))) {
        String waiting =
            traffic.awaited(started).stream()
                .limit(3)
                .map(Exchange::line)
                .collect(Collectors.joining("; "));
        throw new Failure(
            ErrorCode.TIMEOUT,
            "The page was still loading after "
                + load
                + (waiting.isEmpty() ? "" : " (" + waiting + ")")
                + ". "
                + frames
                    .engine()
                    .congestion()
                    .orElse(
                        "It goes on loading; wait with \"wait_for\" and a longer \"timeout\"."));
      }
      rest(call.deadline().inner(PATIENCE), true);
    } while (document.loading && !load.passed());
    if (log.takeShadowRootDeclared())
      frames
          .engine()
          .callOnClosedShadowRoots(
              "function () { " + frames.entryName() + ".adoptShadowRoot(this); }");
    List<Ending> forms =
        frames.inAll("end", endArguments, Ending.class).stream()
            .map(Frames.FromFrame::value)
            .toList();
    observe(Effect.Moment.AFTER, forms.stream().map(form -> new View.Frame(form.view())).toList());
    checked = forms.stream().map(Ending::checked).filter(Objects::nonNull).findFirst();
    int held = forms.stream().mapToInt(Ending::held).max().orElse(0);
    if (held > NOTICEABLE_MILLIS
        && !navigated()
        && !step.step().has(Profile.class)
        && !step.step().has(WaitEdit.class))
      call.reply()
          .add(
              Reply.Section.PAGE,
              "its scripts held it for " + held + " ms; \"profile\": true says why");
    Exchange navigation = traffic.navigation();
    if (document.stays.get() != staysBefore)
      throw new Failure(
          ErrorCode.BLOCKED,
          "The page objected to being left, and its dialog was dismissed, so the tab stayed. \"dialog\": \"accept\" leaves it.");
    List<String> loop =
        Objects.equals(navigation, navigationBefore) ? List.of() : traffic.redirectLoop();
    if (!loop.isEmpty())
      throw new Failure(
          ErrorCode.LOAD_FAILED,
          "The page could not be loaded: it redirects in a loop, through "
              + loop.stream().map(url -> Text.cut(url, 120)).collect(Collectors.joining(" and "))
              + ".");
    if (navigation != null
        && !navigation.equals(navigationBefore)
        && navigation.status() == 0
        && !navigation.problem().isEmpty()
        && !navigated()) {
      throw new Failure(
          ErrorCode.LOAD_FAILED,
          "Could not load " + Text.cut(navigation.url(), 200) + ": " + navigation.problem());
    }
    // A page's own validation cancels the submit, marks fields, and sends nothing.
    boolean sentNothing = traffic.count() == requestsBefore && !navigated();
    List<String> fields =
        forms.stream()
            .flatMap(form ->
                Stream.concat(
                    form.blocked().stream(),
                    sentNothing ? form.refused().stream() : Stream.empty()))
            .distinct()
            .toList();
    fields.forEach(
        field -> call.reply().add(Reply.Section.PAGE, "validation blocked the submit: " + field));
    if (!fields.isEmpty())
      throw new Failure(
          ErrorCode.BLOCKED,
          "Nothing was submitted: validation blocked the form. Fix the fields marked [invalid] and submit again.");
    if (!step.step().has(Wait.class) && !step.step().has(WaitEdit.class)) sayUnfinished();
  }

  /**
   * Names the action's requests that have no answer yet, and those whose answer is still arriving.
   * Media arrives for as long as it plays.
   */
  private void sayUnfinished() {
    List<String> open =
        traffic.awaited(started).stream()
            .filter(each -> !each.type().matches("(audio|video|multipart)/.*"))
            .map(each ->
                each.status() == 0
                    ? each.line()
                    : each.id()
                        + " "
                        + each.method()
                        + " "
                        + Text.cut(each.url(), 200)
                        + ", whose answer has begun and not ended")
            .limit(3)
            .toList();
    if (!open.isEmpty())
      call.reply()
          .say(
              "Still under way: " + String.join("; ", open) + ". Use \"wait_for\" for the result.");
    frames.engine().congestion().ifPresent(call.reply()::say);
  }

  /** Waits only until the page has drawn what it was given, for reading a field back. */
  void rendered() {
    rest(call.deadline().inner(0.1), false);
  }

  /**
   * Waits until the event loop has gone round twice with nothing new, and, if {@code whole},
   * nothing is still due.
   */
  private void rest(Deadline deadline, boolean whole) {
    long seen = -1;
    int calmTurns = 0;
    long calmSince = System.nanoTime();
    long idleSince = calmSince;
    int idlePulses = 0;
    while (!deadline.passed() && !document.loading) {
      boolean requests =
          whole
              && (!traffic.awaited(started).isEmpty() || frames.engine().congestion().isPresent());
      List<Pulse> pulses =
          frames
              .inAll(
                  "pulse", Json.object().put("left", deadline.remaining() / 1_000_000), Pulse.class)
              .stream()
              .map(Frames.FromFrame::value)
              .toList();
      long activity = traffic.count() + pulses.stream().mapToLong(Pulse::activity).sum();
      boolean busy = requests || (whole && pulses.stream().anyMatch(Pulse::busy));
      long now = System.nanoTime();
      if (busy) idleSince = now;
      idlePulses = busy ? 0 : idlePulses + 1;
      if (busy || activity != seen) {
        seen = activity;
        calmTurns = 0;
        calmSince = now;
      } else if (pulses.isEmpty() || pulses.getFirst().turned()) {
        calmTurns++;
      }
      // A new document may load its real content a moment later.
      if (calmTurns >= 2 && now - calmSince > (navigated() ? 40 : 3) * 1_000_000L) return;
      // One that never stops changing is not waited for, but one slow pulse does not show that.
      if (idlePulses > 3 && now - idleSince > (navigated() ? 400 : 200) * 1_000_000L) return;
      // A pulse is itself a pause for the page, so the first calm ones need none between them.
      if (busy || calmTurns >= 2 || pulses.isEmpty() || !pulses.getFirst().turned())
        call.deadline().sleep(busy ? 5 : 1);
    }
  }
}
