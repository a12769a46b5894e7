package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.OutputFiles;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.Reply;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.security.secret.FileFilter;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One {@code flow} call. */
public record Flows(
    FlowRequest request, TabOwner owner, Comments comments, Route route, Call call) {
  /** What comes before the expectations that a replay could not check. */
  public static final String NO_CHECK = " What held before its step is no check: ";

  private FlowFiles files() {
    return new FlowFiles(call.caller().root());
  }

  private OutputFiles outputs() {
    return new OutputFiles(request.force());
  }

  public void run() {
    call.deadline().check();
    if (request.save() instanceof String name) save(name);
    else if (request.export() instanceof String name) export(name, requireNonNull(request.path()));
    else if (request.runs()) replay(request.all() ? files().names() : request.run());
    else list();
  }

  private void list() {
    ArrayNode flows = call.reply().fields().putArray("flows");
    for (String name : files().names()) {
      ObjectNode entry = flows.addObject().put("name", name);
      try {
        Flow flow = files().read(name);
        entry.put("steps", flow.steps().size()).put("url", flow.url());
        call.reply()
            .say(
                name
                    + ": "
                    + Text.count(flow.steps().size(), "step")
                    + " from "
                    + Text.line(flow.url(), 120));
      } catch (Failure unusable) {
        entry.put("problem", unusable.getMessage());
        call.reply().say(name + ": " + unusable.getMessage());
      }
    }
    if (flows.isEmpty())
      call.reply().say("This project has no flows. Do some steps in a page, then save them.");
  }

  private PageTab page(String id) {
    Tab tab =
        owner
            .find(id)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_TAB,
                    "There is no tab "
                        + Text.quote(id, 40)
                        + ". Save a flow before closing its page."));
    if (tab instanceof PageTab page) return page;
    throw new Failure(
        ErrorCode.WRONG_KIND,
        "A flow is made of a page's steps, and " + tab.id() + " is a " + tab.kind().noun() + ".");
  }

  private void save(String name) {
    Recorder recorder = new Recorder(request.ids().stream().map(this::page).toList(), name);
    ObjectNode json = recorder.record(request.last(), call.caller().person());
    Flow flow;
    try {
      flow = Flow.of(json);
    } catch (Failure unusable) {
      throw new Failure(
          ErrorCode.BAD_FLOW,
          "The steps cannot be saved. " + unusable.getMessage() + " Leave some out with \"last\".");
    }
    List<FlowStep> steps = flow.parsedSteps();
    boolean replaces = files().names().contains(name);
    Path file = files().write(name, json);
    int checks =
        flow.start().count() + steps.stream().mapToInt(step -> step.expect().count()).sum();
    Reply reply =
        call.reply()
            .say(
                (replaces ? "Replaced " : "Saved ")
                    + call.caller().root().relativize(file)
                    + ": "
                    + Text.count(steps.size(), "step")
                    + ", "
                    + (checks == 0
                        ? "with no effect to expect."
                        : Text.count(checks, "check") + "."));
    reply.fields().put("path", file.toString());
    if (recorder.tabNames().size() > 1)
      reply.say(
          "Its tabs: "
              + Text.join(
                  ", ",
                  recorder.tabNames().entrySet(),
                  tab -> tab.getKey() + " is " + tab.getValue())
              + ".");
    List<String> unchecked =
        IntStream.range(0, steps.size())
            .filter(i ->
                steps.get(i).expect().count() == 0
                    && Stream.of("click", "type", "select", "keys", "drag", "upload")
                        .anyMatch(steps.get(i).fields()::has))
            .mapToObj(i -> String.valueOf(i + 1))
            .toList();
    if (checks > 0 && !unchecked.isEmpty())
      reply.say(
          "Nothing is expected of step "
              + String.join(", ", unchecked)
              + " but that it can be done. Doing one with \"wait_for\" adds a check.");
    if (steps.stream()
            .anyMatch(
                step -> !step.expect().requests().isEmpty() && !step.expect().more().isEmpty())
        && steps.stream().allMatch(step -> step.expect().kept().isEmpty()))
      reply.say("To check that what it adds is stored, reload the page and save again.");
    if (json.has("known"))
      reply.say(
          "These failures happened, and a replay will let them pass: "
              + Text.line(String.join("; ", Json.texts(json.get("known"))), 300));
    if (!recorder.leftOut().isEmpty())
      reply.say(
          "Left out, as a flow cannot hold it: " + String.join(", ", recorder.leftOut()) + ".");
    recorder
        .secrets()
        .forEach((secret, step) ->
            reply.say(
                "The password of step "
                    + step
                    + " is not in the file. Before a replay, the person saves it with `sidedesk secret "
                    + secret
                    + "`."));
    recorder
        .credentials()
        .forEach(secret ->
            reply.say(
                "A credential is not in the file, which has {{secret:"
                    + secret
                    + "}}. Replays have it until the desk ends; for later ones the person saves it with `sidedesk secret "
                    + secret
                    + "`."));
  }

  private void export(String name, String path) {
    Path file = call.caller().resolve(path);
    if (!path.matches(".*\\.[cm]?[jt]s"))
      throw Failure.malformed(
          "\"path\" names the test's file, such as tests/" + name + ".spec.ts.");
    PlaywrightTest test =
        new PlaywrightTest(
            name,
            files().read(name, new FlowSecrets(name, owner)::takenOutOf),
            path.endsWith("ts"));
    outputs().writeText(file, test.source(), "// %s. Once edited, it is not replaced.");
    call.reply().say("Wrote " + file + ".").fields().put("path", file.toString());
    test.remarks().forEach(call.reply()::say);
  }

  private void replay(List<String> names) {
    if (names.isEmpty())
      throw new Failure(ErrorCode.NO_FLOW, "This project has no flows, so nothing was checked.");
    // Before the replays, which cannot be undone.
    if (request.junit() instanceof String junit) outputs().check(call.caller().resolve(junit));
    if (request.proof() instanceof String folder)
      Proof.check(names, call.caller().resolve(folder), outputs());
    List<Outcome> outcomes = new ArrayList<>();
    for (String name : names) {
      // Only the last replay's tab stays for a look.
      owner.tabs().stream()
          .filter(tab ->
              tab instanceof PageTab page && page.isReplayFor(call.caller()) && !tab.isBusy())
          .forEach(tab -> owner.close(tab, "a later replay began"));
      outcomes.add(replay(name, names.size() == 1));
      if (owner.find(outcomes.getLast().tab()).orElse(null) instanceof PageTab page)
        page.keepAsReplayOf(name, call.caller());
    }
    Reply reply = call.reply();
    ArrayNode list = reply.fields().putArray("flows");
    for (Outcome outcome : outcomes) {
      String summary =
          isComment(outcome.name()) ? CommentReplay.summary(outcome) : outcome.summary();
      list.add(entryOf(outcome).put("message", summary));
      if (outcome.failure() == null) reply.say(summary);
    }
    if (!outcomes.getLast().tab().isEmpty())
      reply
          .say("The replay's page is open as " + outcomes.getLast().tab() + ".")
          .fields()
          .put("tab", outcomes.getLast().tab());
    writeReports(outcomes);
    List<Outcome> failed = outcomes.stream().filter(outcome -> outcome.failure() != null).toList();
    if (failed.isEmpty()) return;
    if (failed.getFirst().failedStep() > 0)
      reply.fields().put("failed_step", failed.getFirst().failedStep());
    String message = failed.stream().map(Outcome::summary).collect(Collectors.joining("\n"));
    List<ErrorCode> codes =
        failed.stream()
            .map(outcome -> requireNonNull(outcome.failure()).code())
            .distinct()
            .toList();
    throw names.size() == 1
        ? requireNonNull(failed.getFirst().failure()).withMessage(message)
        : new Failure(
            codes.size() == 1 && !codes.contains(ErrorCode.BAD_FLOW)
                ? codes.getFirst()
                : ErrorCode.FLOW_FAILED,
            failed.size() + " of " + names.size() + " flows failed.\n" + message);
  }

  private ObjectNode entryOf(Outcome outcome) {
    ObjectNode entry =
        Json.object()
            .put("name", outcome.name())
            .put("ok", outcome.failure() == null)
            .put("status", outcome.status())
            .put("checks", outcome.checks())
            .put("origin", outcome.origin());
    if (outcome.failure() instanceof Failure failure) entry.put("code", failure.code().wire());
    if (outcome.failedStep() > 0) entry.put("failed_step", outcome.failedStep());
    entry.set("visited", Json.array(outcome.visited()));
    if (request.proof() instanceof String folder)
      for (int i = 0; i < outcome.done().size(); i++)
        if (outcome.done().get(i).picture() != null)
          entry
              .withArrayProperty("pictures")
              .addObject()
              .put("step", i)
              .put("words", outcome.done().get(i).words())
              .put(
                  "path",
                  call.caller()
                      .resolve(folder)
                      .resolve(Proof.pictureName(outcome.name(), i))
                      .toString());
    return entry;
  }

  private boolean isComment(String name) {
    return !request.all() && name.matches("c\\d+");
  }

  private Outcome replay(String name, boolean alone) {
    try {
      return isComment(name)
          ? new CommentReplay(comments.get(name), comments, request.writes())
              .run(flow -> new Replay(name, flow, request, owner, route, call), call)
          : new Replay(name, files().read(name), request, owner, route, call).verify();
    } catch (Failure unusable) {
      call.deadline().check();
      if (alone
          && request.junit() == null
          && !request.all()
          && !unusable.is(ErrorCode.WRONG_SERVER, ErrorCode.NO_SERVER)) throw unusable;
      return Outcome.unusable(name, unusable);
    }
  }

  private void writeReports(List<Outcome> outcomes) {
    FileFilter redaction = owner.fileFilter();
    if (request.junit() instanceof String junit)
      call.reply()
          .say(
              "Wrote "
                  + outputs()
                      .writeText(
                          call.caller().resolve(junit),
                          JUnitReport.of(outcomes, redaction),
                          "<!-- %s -->")
                  + ".");
    if (request.proof() instanceof String folder) {
      Path page = Proof.write(outcomes, call.caller().resolve(folder), redaction, outputs());
      call.reply().say("Wrote " + page + ".").fields().put("path", page.toString());
    }
  }
}
