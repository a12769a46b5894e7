package dev.sidedesk.app.intent;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.client.Address;
import dev.sidedesk.client.Link;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desk.server.Rpc;
import dev.sidedesk.record.journal.Journal;
import dev.sidedesk.record.journal.Report;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.security.secret.KnownSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code sidedesk do}: plans, asks before anything that acts, runs the calls through the desk, and
 * writes the report.
 */
public final class Intent {
  private static final int MOST_STEPWISE = 30;

  /** How the command was given. It has either words or a saved plan. */
  public record Invocation(
      String words, @Nullable Path saved, List<String> allowed, boolean dryRun, boolean stepwise) {}

  private final Invocation options;
  private final Caller caller;
  private final Consumer<String> progress;
  private final List<JsonNode> replies = new ArrayList<>();
  private final List<ObjectNode> record = new ArrayList<>();
  private final List<Plan.Planned> done = new ArrayList<>();
  private final Set<String> approved = new HashSet<>();

  public Intent(Invocation options, Caller caller, Consumer<String> progress) {
    this.options = options;
    this.caller = caller;
    this.progress = progress;
  }

  /**
   * The outcome, as a reply with {@code plan} and, once run, {@code verdict} and the report's
   * {@code path}.
   */
  public ObjectNode run() throws IOException {
    ModelPlanner planner = options.saved() == null ? planner() : null;
    Plan plan =
        options.saved() != null
            ? saved(options.saved())
            : planner != null ? planner.plan(0) : PlainPlanner.plan(options.words());
    if (options.dryRun())
      return Json.object()
          .put("ok", true)
          .put("text", Json.indented(plan.json()))
          .set("plan", plan.json());
    boolean stepwise = options.stepwise() && planner != null;
    if (!stepwise) plan.steps().forEach(this::approve);
    Map<String, Object> hello = Link.hello(caller.cwd().toString(), caller.env());
    // Nobody who could act on a comment reads these replies, so none is acknowledged.
    hello.put("owner", caller.owner());
    if (caller.agent() != null) hello.put("agent", caller.agent());
    try (Link link = Spawn.joinOrStart(Address.of(caller.env()), hello, caller.env())) {
      Failure stopped = null;
      try {
        for (Deque<Plan.Planned> left = new ArrayDeque<>(plan.steps()); !left.isEmpty(); ) {
          boolean worked = perform(left.remove(), link);
          if (planner != null && stepwise && done.size() < MOST_STEPWISE) {
            planner.heard(done.size(), replies.getLast());
            Plan next = planner.plan(done.size());
            plan =
                new Plan(
                    Stream.concat(done.stream(), next.steps().stream()).toList(),
                    next.expect().isEmpty() ? plan.expect() : next.expect());
            left = new ArrayDeque<>(next.steps());
          } else if (!worked || stepwise) {
            throw new Failure(
                ErrorCode.STEP_FAILED,
                "Stopped at step "
                    + done.size()
                    + (worked
                        ? ", the most for one intent."
                        : ": " + replies.getLast().at("/error/message").asText()));
          }
        }
      } catch (Failure failure) {
        stopped = failure;
      }
      return conclude(plan, stopped, link);
    }
  }

  private @Nullable ModelPlanner planner() {
    try {
      return new ModelPlanner(options.words(), caller);
    } catch (Failure failure) {
      if (!failure.is(ErrorCode.NO_KEY)) throw failure;
      progress.accept(
          "There is no OpenRouter key, so the built-in planner for plain intents made this plan.");
      return null;
    }
  }

  private static Plan saved(Path file) throws IOException {
    if (!Files.isRegularFile(file)) throw Failure.malformed("There is no plan file " + file + ".");
    JsonNode json = Json.readRequest(Text.read(file));
    Plan plan = Plan.of(json.has("plan") ? json.get("plan") : json, 0);
    if (SecretTexts.in(plan.json()).stream().anyMatch(SecretTexts::isMask))
      throw Failure.malformed(
          file
              + " has "
              + SecretTexts.PASSWORD
              + " or "
              + SecretTexts.NOT_RECORDED
              + " where a text was left out of the record. Write the text there, or {{secret:NAME}}.");
    return plan;
  }

  // JDK 25 gives no console where the input is not a terminal.
  @SuppressWarnings("SystemConsoleNull")
  private void approve(Plan.Planned step) {
    if (step.parsed().onlyLooks()
        || approved.contains(step.summary())
        || options.allowed().stream().anyMatch(pattern -> matches(pattern, step))) return;
    java.io.Console terminal = System.console();
    String question = Text.clean(step.summary()) + " (" + Text.line(step.why(), 100) + ")";
    String answer = terminal == null ? null : terminal.readLine("%s%nAllow? [y/N] ", question);
    if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
      throw new Failure(
          ErrorCode.NOT_ALLOWED,
          "This step acts, and was not allowed: "
              + Text.line(step.summary(), 300)
              + ". Allow it with --allow "
              + step.action().path("action").asText()
              + ", a pattern such as --allow 'interact*run=npm test', or --allow '*'.");
    }
    approved.add(step.summary());
  }

  private static boolean matches(String pattern, Plan.Planned step) {
    Pattern glob =
        Pattern.compile(
            Stream.of(pattern.split("\\*", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")),
            Pattern.DOTALL);
    return glob.matcher(step.action().path("action").asText()).matches()
        || glob.matcher(step.summary()).matches();
  }

  private boolean perform(Plan.Planned planned, Link link) {
    approve(planned);
    Plan.Planned step = Plan.resolved(planned, replies);
    JsonNode reply = call(step.action(), link);
    done.add(planned);
    replies.add(reply);
    record.add(Journal.entry(reply.path("request"), reply).put("why", step.why()));
    progress.accept(
        done.size()
            + ". "
            + Text.line(
                step.why().isEmpty() ? step.action().path("action").asText() : step.why(), 100)
            + (reply.path("ok").asBoolean() ? "" : " (failed)"));
    return reply.path("ok").asBoolean();
  }

  private static JsonNode call(JsonNode request, Link link) {
    try {
      link.send(
          Json.write(
              Rpc.notification("call", Json.object().put("echo", true).set("request", request))
                  .put("id", 0)));
      return Json.read(requireNonNullElse(link.receive(), "")).path("result");
    } catch (IOException | Failure e) {
      return Reply.failed(
              new Failure(
                  ErrorCode.INTERRUPTED,
                  "The desk went away during this step, which may or may not have had its effect."))
          .json();
    }
  }

  private ObjectNode conclude(Plan plan, @Nullable Failure stopped, Link link) throws IOException {
    String tab =
        replies.reversed().stream()
            .map(reply -> reply.path("tab").asText())
            .filter(id -> !id.isEmpty())
            .findFirst()
            .orElse("");
    List<JsonNode> actions = done.stream().<JsonNode>map(Plan.Planned::action).toList();
    List<String> typed =
        actions.stream()
            .flatMap(action ->
                Stream.of("run", "input", "type")
                    .flatMap(field -> action.findValuesAsText(field).stream()))
            .flatMap(String::lines)
            .filter(line -> !line.isBlank())
            .toList();
    String expected =
        !plan.expect().isEmpty()
            ? plan.expect()
            : actions.reversed().stream()
                .flatMap(action -> action.findValuesAsText("wait_for").reversed().stream())
                .findFirst()
                .orElse("");
    PlanVerdict verdict =
        PlanVerdict.of(expected, tab, typed, request -> call(request, link), caller.env())
            .withFailedRequests(
                replies, typed.stream().anyMatch(input -> Text.contains(input, expected)));
    if (stopped != null)
      verdict = new PlanVerdict("no", stopped.getMessage() + " " + verdict.evidence());
    PlanRedaction redaction = new PlanRedaction(plan, replies);
    KnownSecrets secrets = new KnownSecrets().learn(caller.env());
    UnaryOperator<String> safe = text -> secrets.apply(redaction.words(text));
    verdict = new PlanVerdict(verdict.answer(), safe.apply(verdict.evidence()));
    JsonNode written = Json.mapValues(redaction.plan().json(), secrets);
    record.forEach(entry -> entry.put("why", safe.apply(entry.path("why").asText())));
    String title =
        options.saved() == null ? safe.apply(options.words()) : "Replay of " + options.saved();
    Path report =
        new Report(title, written, List.copyOf(record), verdict.answer(), verdict.evidence())
            .write(
                Home.of(caller.env()).owner(caller.owner()),
                new FileFilter(UnaryOperator.identity()));
    return Json.object()
        .put("ok", !verdict.answer().equals("no"))
        .put(
            "text",
            "Verdict: " + verdict.answer() + ". " + verdict.evidence() + "\nReport: " + report)
        .put("verdict", verdict.answer())
        .put("path", report.toString())
        .set("plan", written);
  }
}
