package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.call.operation.Upload;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.View;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.TabOwner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * One replay of one flow, in tabs of its own. Each step takes the desk's route, as an agent's call
 * would.
 */
final class Replay {
  private static final double PATIENCE_SECONDS = 5;
  private static final double LOAD_SECONDS = 30;

  /** So that the person can follow. */
  private static final long WATCHED_MILLIS = 450;

  /** These say nothing of the app. */
  private static final ErrorCode[] NO_DIFFERENCE = {
    ErrorCode.NOT_PERMITTED,
    ErrorCode.NO_SECRET,
    ErrorCode.WRONG_SITE,
    ErrorCode.OUTSIDE_PROJECT,
    ErrorCode.NO_ENGINE,
    ErrorCode.BAD_URL,
    ErrorCode.LIMIT,
    ErrorCode.WRONG_SERVER,
    ErrorCode.NO_SERVER,
    ErrorCode.PAUSED,
    ErrorCode.STOPPED
  };

  private final String name;
  private final Flow flow;
  private final FlowRequest request;
  private final TabOwner project;
  private final Route route;
  private final Call call;
  private final Caller caller;
  private final Origins origins;
  private final ReplayTabs tabs;
  private final List<Outcome.Step> done = new ArrayList<>();
  private final SequencedSet<String> visited = new LinkedHashSet<>();
  private final List<String> unproven = new ArrayList<>();
  private final Hydration hydration = new Hydration();
  private final Set<PageTab> used = new HashSet<>();
  private int checks;
  private int number;
  private boolean compares = true;
  private String session = "";
  private Instant stepBegan = Instant.now();
  private ArrayNode guard = Json.array();

  /** The tab of the present step. */
  private @Nullable PageTab tab;

  Replay(String name, Flow flow, FlowRequest request, TabOwner project, Route route, Call call) {
    this.name = name;
    this.flow = flow;
    this.request = request;
    this.project = project;
    this.route = route;
    this.call = call;
    Caller own = call.caller();
    caller = new Caller(own.owner(), own.root(), own.root(), own.agent(), own.env(), own.person());
    origins = new Origins(name, flow, request.url(), project, own.root(), call.deadline());
    tabs = new ReplayTabs(project);
  }

  /** Replays it against its expectations, in a session that is fresh unless the call names one. */
  Outcome verify() {
    session = requireNonNullElse(request.session(), tabs.session(""));
    return run();
  }

  /**
   * Replays it with no expectations, in the given session, and leaves its tab open. The {@code
   * lastRules} apply after the flow's own mocks.
   */
  Outcome rerun(String persons, ArrayNode lastRules) {
    guard = lastRules;
    compares = false;
    session = requireNonNullElse(request.session(), persons);
    return run();
  }

  PageTab page() {
    return requireNonNull(tab);
  }

  private Outcome run() {
    long began = System.nanoTime();
    List<FlowStep> steps = flow.parsedSteps();
    Failure failure = null;
    PageTab stays = null;
    try {
      String words = "open " + origins.rebased(flow.url());
      try {
        start();
        note(words, flow.start());
        for (FlowStep step : steps) {
          number++;
          words = step.toString();
          showProgress(
              "Replaying "
                  + (compares ? name : "a comment's steps")
                  + ", step "
                  + number
                  + " of "
                  + steps.size()
                  + ": "
                  + words);
          stepBegan = Instant.now();
          perform(step);
          note(words, step.expect());
        }
      } catch (Failure stopped) {
        call.deadline().check();
        failure = explained(stopped, words, steps.size());
        if (tab != null && !tab.isClosed()) note(words, Expectation.NONE);
      }
      if (tab != null && !tab.isClosed() && (!compares || failure != null || caller.person()))
        stays = tab;
    } finally {
      showProgress("");
      tabs.closeAllBut(stays);
    }
    return new Outcome(
        name,
        origins.start(),
        steps.size(),
        done,
        List.copyOf(visited),
        checks,
        unproven,
        failure == null ? 0 : number,
        failure,
        stays == null ? "" : stays.id(),
        (System.nanoTime() - began) / 1e9);
  }

  /**
   * Tells a person who watches where the replay is, above each page that it has used. Empty words
   * end that.
   */
  private void showProgress(String words) {
    if (tab != null) used.add(tab);
    used.forEach(each -> each.view().setProgress(project.steps().redactSecrets(words)));
  }

  private Failure explained(Failure why, String words, int count) {
    String place =
        number == 0
            ? "Its start (" + words + ")"
            : "Step " + number + " of " + count + " (" + words + ")";
    if (why.is(ErrorCode.CRASHED) || tabs.haveCrashed())
      return new Failure(
          ErrorCode.CRASHED,
          place
              + " was cut short, since the browser crashed. That says nothing of the app. Run it again.");
    if (why.is(NO_DIFFERENCE)) return why.within(place + " was refused");
    if (tab != null && tab.isClosed() && !tab.probe(false).hasClosedItself())
      return new Failure(ErrorCode.NO_TAB, place + " was cut short, since its tab was closed.");
    String server = ServerLines.since(project, stepBegan);
    return new Failure(
        ErrorCode.FLOW_FAILED,
        place
            + " differs. "
            + why.getMessage()
            + (server.isEmpty() ? "" : "\nThe server printed: " + server));
  }

  /** Sends one call as a step of the flow, and returns it once it has run. */
  private Call send(Request step) {
    Call sent = call.nested(caller, new Call.FlowTerms(flow.hasMocks(), patience()));
    route.perform(step, sent);
    return sent;
  }

  private Interaction quietly(StepSettings settings, List<Operation> operations) {
    return Interaction.of(
        settings.withoutSnapshot().withTimeout(Math.max(LOAD_SECONDS, patience())),
        operations.toArray(Operation[]::new));
  }

  private double patience() {
    return requireNonNullElse(request.timeout(), PATIENCE_SECONDS);
  }

  private void start() {
    List<Operation> start = new ArrayList<>(List.of(new Navigate(origins.rebased(flow.url()))));
    if (flow.size() instanceof Size size) start.add(new SetSize(size));
    if (flow.mock() != null || !guard.isEmpty())
      start.add(mockOf(requireNonNullElse(flow.mock(), Json.array())));
    open(Flow.MAIN, session, start, flow.start());
  }

  private void open(
      String tabName, String tabSession, List<Operation> operations, Expectation expect) {
    List<Operation> all = new ArrayList<>(operations);
    if (all.stream().noneMatch(Emulate.class::isInstance))
      all.add(Emulate.onEngine(request.engine() != null ? request.engine() : flow.engine()));
    Call opened =
        send(
            OpenRequest.page(
                tabSession.isEmpty() ? null : tabSession, quietly(StepSettings.DEFAULT, all)));
    tab = (PageTab) project.find(opened.reply().tab()).orElse(null);
    ReplayTabs.Entry entry = tab == null ? null : tabs.add(tabName, tab);
    if (opened.reply().failure() instanceof Failure failure) throw failure;
    if (caller.person()) page().person().askForFront();
    compare(
        new Comparison(
            page().probe(true), expect, flow, requireNonNull(entry).history(), View.BLANK),
        Math.max(LOAD_SECONDS / 2, patience()));
  }

  private Mock mockOf(ArrayNode rules) {
    return new Mock(origins.rebased(rules).addAll(guard));
  }

  private void perform(FlowStep step) {
    Step parsed = step.parsed();
    parsed
        .find(Upload.class)
        .ifPresent(upload ->
            upload.upload().stream()
                .map(caller::resolve)
                .forEach(new FlowFiles(caller.root())::checkUpload));
    if (caller.person()) call.deadline().sleep(WATCHED_MILLIS);
    List<Operation> operations =
        parsed.operations().stream()
            .<Operation>map(each ->
                switch (each) {
                  case Navigate(String url) -> new Navigate(origins.rebased(url));
                  case Mock(ArrayNode rules) -> mockOf(rules);
                  default -> each;
                })
            .toList();
    if (!(tabs.find(step.tab()).orElse(null) instanceof ReplayTabs.Entry entry)) {
      open(
          step.tab(),
          step.session().isEmpty() ? session : tabs.session(step.session()),
          operations,
          step.expect());
      return;
    }
    tab = entry.page();
    if (tabs.haveCrashed()) throw new Failure(ErrorCode.CRASHED, "The browser crashed.");
    if (caller.person()) tab.person().askForFront();
    hydration.await(tab, call.deadline().renewed(LOAD_SECONDS));
    PageProbe probe = tab.probe(false);
    View before = operations.isEmpty() ? entry.history().last() : probe.view().orElse(View.BLANK);
    if (!operations.isEmpty()) {
      Call acted = send(new InteractRequest(tab.id(), quietly(parsed.settings(), operations)));
      if (acted.reply().failure() instanceof Failure failure) throw worded(failure);
      // The page may have gone on rendering while the step waited for its target.
      before =
          acted.effects().stream()
              .filter(Effect.Seen.class::isInstance)
              .map(Effect.Seen.class::cast)
              .filter(seen -> seen.moment() == Effect.Moment.BEFORE)
              .map(Effect.Seen::view)
              .findFirst()
              .orElse(before);
      if (compares && step.expect().checked() instanceof Boolean checked)
        compareChecked(checked, acted.effects());
    }
    entry.history().add(before);
    if (step.expect().popup() instanceof String popup) adoptPopup(popup, entry.page());
    compare(new Comparison(probe, step.expect(), flow, entry.history(), before), patience());
  }

  private void adoptPopup(String popup, PageTab opener) {
    if (!call.deadline().renewed(patience()).poll(20, () -> tabs.newPopupOf(opener).isPresent()))
      throw new Failure(ErrorCode.FLOW_FAILED, "Before, it opened a popup. Now it does not.");
    tabs.newPopupOf(opener).ifPresent(page -> tabs.add(popup, page));
    checks++;
  }

  private Failure worded(Failure failure) {
    if (failure.is(ErrorCode.NOT_FOUND))
      return failure.withMessage(
          failure.getMessage() + " The page is at " + Text.cut(page().detail(), 200) + ".");
    return failure.is(ErrorCode.AMBIGUOUS) || failure.is(NO_DIFFERENCE)
        ? failure
        : failure.withMessage("Before, it worked. Now: " + failure.getMessage());
  }

  private void compareChecked(boolean checked, List<Effect> effects) {
    if (!effects.contains(new Effect.Checked(checked)))
      throw new Failure(
          ErrorCode.FLOW_FAILED,
          "Before, it was "
              + (checked ? "" : "not ")
              + "checked afterwards. Now it is"
              + (checked ? " not." : "."));
    checks++;
  }

  /**
   * Waits until each expectation has held. The time that the page waits for its server does not
   * count, within a load's limit.
   */
  private void compare(Comparison comparison, double seconds) {
    if (!compares) return;
    PageProbe probe = comparison.probe();
    Deadline longest = call.deadline().renewed(request.timeout() == null ? LOAD_SECONDS : seconds);
    Deadline deadline = call.deadline().renewed(seconds);
    List<Verdict> verdicts = comparison.verdicts();
    while (verdicts.stream()
            .filter(Verdict.Differs.class::isInstance)
            .map(Verdict.Differs.class::cast)
            .min(Comparator.comparing(each -> !each.settled()))
            .orElse(null)
        instanceof Verdict.Differs difference) {
      if (probe.isWaiting() || probe.isLoading()) deadline = call.deadline().renewed(seconds);
      if (difference.settled() || deadline.passed() || longest.passed() || tabs.haveCrashed())
        throw told(difference, comparison);
      call.deadline().sleep(25);
      verdicts = comparison.verdicts();
    }
    for (Verdict verdict : verdicts)
      if (verdict instanceof Verdict.NoCheck(String what))
        unproven.add("in step " + number + ", " + what);
      else checks++;
    probe.view().ifPresent(comparison.history()::add);
  }

  private Failure told(Verdict.Differs difference, Comparison comparison) {
    String lines =
        comparison.newLines().stream()
            .limit(3)
            .map(line -> Text.quote(line, 100))
            .collect(Collectors.joining(", "));
    String failures =
        comparison.probe().effects().stream()
            .filter(Effect::isFailure)
            .filter(each -> !flow.known().contains(Varying.signatureOf(each)))
            .map(each -> Comparison.describe(each, comparison.probe()))
            .filter(each -> !difference.words().contains(each))
            .distinct()
            .limit(2)
            .map(each -> "\nAlso: " + each)
            .collect(Collectors.joining());
    return new Failure(
        ErrorCode.FLOW_FAILED,
        difference.words()
            + (lines.isEmpty() ? "" : "\nThe page now shows " + lines + ".")
            + failures);
  }

  private void note(String words, Expectation expect) {
    if (!page().detail().equals("about:blank")) visited.add(page().detail());
    byte[] picture =
        request.proof() == null || page().isClosed()
            ? null
            : page().pictureOf(Comment.Subject.WHOLE_TAB);
    done.add(new Outcome.Step(words, expect, picture == null ? null : ByteString.of(picture)));
  }
}
