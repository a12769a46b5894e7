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
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.engine.SessionFolders;
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * One replay of one flow, in a tab of its own. Each step takes the desk's route, as an agent's call
 * would.
 */
final class Replay {
  private static final double PATIENCE_SECONDS = 5;
  private static final double LOAD_SECONDS = 30;

  /** So that the person can follow. */
  private static final long WATCHED_MILLIS = 450;

  private final String name;
  private final Flow flow;
  private final FlowRequest request;
  private final TabOwner project;
  private final Route route;
  private final Call call;
  private final Caller caller;
  private final List<Outcome.Step> done = new ArrayList<>();
  private int checks;
  private int number;
  private Instant stepBegan = Instant.now();
  private ArrayNode guard = Json.array();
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
  }

  /** Replays it against its expectations, in a session that is fresh unless the call names one. */
  Outcome verify() {
    return run(
        requireNonNullElse(request.session(), SessionFolders.THROWAWAY + Text.token()),
        false,
        step -> new Comparison(page().probe(false), step.expect(), flow.known()));
  }

  /**
   * Replays it with no expectations, in the given session, and leaves its tab open. The {@code
   * lastRules} apply after the flow's own mocks.
   */
  Outcome rerun(String session, ArrayNode lastRules) {
    guard = lastRules;
    return run(requireNonNullElse(request.session(), session), true, _ -> null);
  }

  PageTab page() {
    return requireNonNull(tab);
  }

  private Outcome run(
      String session, boolean keepsTab, Function<FlowStep, @Nullable Comparison> comparer) {
    long began = System.nanoTime();
    List<FlowStep> steps = flow.parsedSteps();
    Failure failure = null;
    String words = "open " + start();
    try {
      open(session, !keepsTab);
      note(words, flow.start());
      for (FlowStep step : steps) {
        number++;
        words = step.toString();
        stepBegan = Instant.now();
        Comparison comparison = comparer.apply(step);
        List<Effect> effects = act(step);
        if (comparison != null) compare(comparison, effects, patience());
        note(words, step.expect());
      }
    } catch (Failure stopped) {
      call.deadline().check();
      failure = explained(stopped, words, steps.size());
      if (tab != null && !tab.isClosed()) note(words, Expectation.of(Json.object()));
    }
    boolean stays =
        tab != null && !tab.isClosed() && (keepsTab || failure != null || caller.person());
    if (!stays) closeTabs(session);
    return new Outcome(
        name,
        steps.size(),
        done,
        checks,
        failure == null ? 0 : number,
        failure,
        stays ? page().id() : "",
        (System.nanoTime() - began) / 1e9);
  }

  private void closeTabs(String session) {
    project.tabs().stream()
        .filter(each ->
            each.equals(tab)
                || (session.startsWith(SessionFolders.THROWAWAY)
                    && each instanceof PageTab popup
                    && popup.session().equals(session)))
        .forEach(each -> project.close(each, "its replay ended"));
  }

  private Failure explained(Failure why, String words, int count) {
    String server = ServerLines.since(project, stepBegan);
    String place =
        number == 0
            ? "Its start (" + words + ")"
            : "Step " + number + " of " + count + " (" + words + ")";
    // These say nothing of the app.
    boolean own =
        why.is(
            ErrorCode.NOT_PERMITTED,
            ErrorCode.NO_SECRET,
            ErrorCode.WRONG_SITE,
            ErrorCode.OUTSIDE_PROJECT,
            ErrorCode.NO_ENGINE,
            ErrorCode.BAD_URL,
            ErrorCode.LIMIT);
    return own
        ? why.within(place + " was refused")
        : new Failure(
            ErrorCode.FLOW_FAILED,
            place
                + " differs. "
                + why.getMessage()
                + (server.isEmpty() ? "" : "\nThe server printed: " + server));
  }

  private String start() {
    return rebased(flow.url());
  }

  /** A saved address on the origin that the call asks for. */
  private String rebased(String address) {
    String saved = Flow.originOf(flow.url());
    String wanted =
        request.url() instanceof String url
            ? Flow.originOf(url.contains("://") ? url.strip() : "http://" + url.strip())
            : saved;
    if (address.startsWith("/") && !wanted.isEmpty()) return wanted + address;
    if (wanted.equals(saved) || !Flow.originOf(address).equals(saved)) return address;
    return wanted + (saved.isEmpty() ? "/" : "") + address.substring(saved.length());
  }

  /** Sends one call as a step of the flow, and returns it once it has run. */
  private Call send(Request step) {
    Call sent = call.nested(caller, new Call.FlowTerms(flow.hasMocks(), patience()));
    route.perform(step, sent);
    return sent;
  }

  private Interaction quietly(StepSettings settings, Stream<Operation> operations) {
    return Interaction.of(
        settings.withoutSnapshot().withTimeout(Math.max(LOAD_SECONDS, patience())),
        operations.toArray(Operation[]::new));
  }

  private void open(String session, boolean checked) {
    List<Operation> start =
        new ArrayList<>(
            List.of(
                new Navigate(start()),
                Emulate.onEngine(request.engine() != null ? request.engine() : flow.engine())));
    if (flow.size() instanceof Size size) start.add(new SetSize(size));
    if (flow.mock() != null || !guard.isEmpty())
      start.add(mockOf(requireNonNullElse(flow.mock(), Json.array())));
    Call opened =
        send(
            OpenRequest.page(
                session.isEmpty() ? null : session, quietly(StepSettings.DEFAULT, start.stream())));
    tab = (PageTab) project.find(opened.reply().tab()).orElse(null);
    if (opened.reply().failure() instanceof Failure failure) throw failure;
    if (caller.person()) page().person().askForFront();
    if (checked)
      compare(
          new Comparison(page().probe(true), flow.start(), flow.known()),
          opened.effects(),
          Math.max(LOAD_SECONDS / 2, patience()));
  }

  private Mock mockOf(ArrayNode rules) {
    return new Mock(rules.deepCopy().addAll(guard));
  }

  private double patience() {
    return requireNonNullElse(request.timeout(), PATIENCE_SECONDS);
  }

  /** Carries out a step, and returns what its handlers observed. */
  private List<Effect> act(FlowStep step) {
    Step parsed = step.parsed();
    parsed.find(Upload.class).ifPresent(upload -> upload.upload().forEach(this::checkUpload));
    if (caller.person()) call.deadline().sleep(WATCHED_MILLIS);
    Stream<Operation> operations =
        parsed.operations().stream()
            .map(each ->
                switch (each) {
                  case Navigate(String url) -> new Navigate(rebased(url));
                  case Mock(ArrayNode rules) -> mockOf(rules);
                  default -> each;
                });
    Call acted = send(new InteractRequest(page().id(), quietly(parsed.settings(), operations)));
    if (acted.reply().failure() instanceof Failure failure) throw worded(failure);
    return acted.effects();
  }

  private Failure worded(Failure failure) {
    if (failure.is(ErrorCode.NOT_FOUND))
      return failure.withMessage(
          failure.getMessage() + " The page is at " + Text.cut(page().detail(), 200) + ".");
    return failure.is(
            ErrorCode.AMBIGUOUS, ErrorCode.NOT_PERMITTED, ErrorCode.NO_SECRET, ErrorCode.WRONG_SITE)
        ? failure
        : failure.withMessage("Before, it worked. Now: " + failure.getMessage());
  }

  /** The page that gets the file is the flow's choice too. */
  private void checkUpload(String given) {
    FlowFiles files = new FlowFiles(caller.root());
    Path path = files.inside(caller.resolve(given));
    try (Stream<Path> all = Files.walk(path.toRealPath())) {
      for (Path each : all.toList())
        if (("/" + caller.root().relativize(files.inside(each).toRealPath())).contains("/."))
          throw new Failure(
              ErrorCode.OUTSIDE_PROJECT, "A flow may not upload the dot-file " + each + ".");
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(ErrorCode.NO_FILE, "There is no readable file " + path + " to upload.");
    }
  }

  private void compare(Comparison comparison, List<Effect> effects, double seconds) {
    if (comparison.expect().checked() instanceof Boolean checked
        && !effects.contains(new Effect.Checked(checked)))
      throw new Failure(
          ErrorCode.FLOW_FAILED,
          "Before, it was "
              + (checked ? "" : "not ")
              + "checked afterwards. Now it is"
              + (checked ? " not." : "."));
    for (Deadline deadline = call.deadline().renewed(seconds);
        comparison.first().orElse(null) instanceof Comparison.Difference difference;
        call.deadline().sleep(15)) {
      if (!difference.settled() && !deadline.passed()) continue;
      String lines =
          comparison.probe().newLines().stream()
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
      throw new Failure(
          ErrorCode.FLOW_FAILED,
          difference.words()
              + (lines.isEmpty() ? "" : "\nThe page now shows " + lines + ".")
              + failures);
    }
    checks += comparison.expect().count();
  }

  private void note(String words, Expectation expect) {
    byte[] picture = request.proof() == null ? null : page().pictureOf(Comment.Subject.WHOLE_TAB);
    done.add(new Outcome.Step(words, expect, picture == null ? null : ByteString.of(picture)));
  }
}
