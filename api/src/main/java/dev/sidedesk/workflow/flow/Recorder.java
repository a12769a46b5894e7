package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.engine.SessionFolders;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepLog;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.record.history.View;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a flow of the recorded steps of some tabs, and of their popups. */
public final class Recorder {
  private static final int MOST_RECENT = 40;

  private final List<PageTab> tabs;
  private final TabOwner owner;
  private final SequencedSet<String> leftOut = new LinkedHashSet<>();
  private final FlowSecrets credentials;
  private final StepWriter writer;

  /** The flow's name for each tab that it has come to, by id. */
  private final SequencedMap<String, String> names = new LinkedHashMap<>();

  Recorder(List<PageTab> tabs, String name) {
    this.tabs = tabs;
    owner = tabs.getFirst().owner();
    credentials = new FlowSecrets(name, owner);
    writer = new StepWriter(name, owner.root(), credentials, leftOut::add);
  }

  /**
   * The steps that led to a comment, as a flow's text; empty where no failure followed them, or
   * none could be replayed. It may wait.
   */
  public static String forComment(PageTab tab) {
    try {
      Recorder recorder = new Recorder(List.of(tab), "comment-" + Text.token().substring(0, 4));
      PageProbe probe = tab.probe(true);
      List<RecordedStep> steps =
          last(RecordedStep.among(probe.stepsBehindComment(), _ -> {}), MOST_RECENT);
      // The replay has the person's own session, in which they are signed in already.
      int password = steps.stream().map(RecordedStep::typesPassword).toList().lastIndexOf(true);
      int signedIn =
          password < 0
              ? 0
              : IntStream.range(password + 1, steps.size())
                  .filter(i ->
                      !steps.get(i).began().address().equals(steps.get(password).began().address()))
                  .findFirst()
                  .orElse(0);
      ObjectNode flow = recorder.flowOf(steps.subList(signedIn, steps.size()), Map.of());
      if (!flow.has("known")) return "";
      flow.withArrayProperty("steps").forEach(step -> ((ObjectNode) step).remove("expect"));
      Instant acted =
          steps.stream()
              .skip(signedIn)
              .dropWhile(RecordedStep::isLoad)
              .findFirst()
              .map(step -> step.began().time())
              .orElseGet(Instant::now);
      flow.put("messages", probe.hasSentMessageSince(acted))
          .set("answers", RecordedWrites.of(probe.writesSince(acted)));
      return Json.write(recorder.credentials.takenOutOf(flow).put("session", tab.session()));
    } catch (Failure none) {
      return "";
    }
  }

  /** The steps that a flow cannot hold, in words. */
  Collection<String> leftOut() {
    return leftOut;
  }

  /** The secrets that stand for passwords, each with the first step that enters it. */
  Map<String, Integer> secrets() {
    return writer.secrets();
  }

  /** The secrets that stand for other credentials. */
  Collection<String> credentials() {
    return credentials.names();
  }

  /** The flow's name for each of its tabs, by id. */
  Map<String, String> tabNames() {
    return names;
  }

  /**
   * With no count, all the tabs' steps or, for the person, those since an address was last entered.
   */
  ObjectNode record(@Nullable Integer count, boolean person) {
    List<StepRecord> log = owner.steps().all();
    Set<String> ids = tabs.stream().map(PageTab::id).collect(Collectors.toCollection(HashSet::new));
    for (StepRecord record : log)
      if (ids.contains(record.tab()))
        record
            .effects()
            .forEach(effect -> {
              if (effect instanceof Effect.Opened(String popup)) ids.add(popup);
            });
    List<RecordedStep> steps =
        RecordedStep.among(
            log.stream().filter(record -> ids.contains(record.tab())).toList(), leftOut::add);
    if (count == null && person)
      steps =
          steps.subList(
              Math.max(
                  0,
                  steps.stream()
                      .map(step -> step.isLoad() && step.tab().equals(tabs.getFirst().id()))
                      .toList()
                      .lastIndexOf(true)),
              steps.size());
    if (count == null || count > steps.size())
      for (PageTab tab : tabs) checkStartIsKept(tab, steps, person);
    if (count != null) steps = last(steps, count);
    Map<String, View> present = new HashMap<>();
    for (Tab each : owner.tabs())
      if (ids.contains(each.id()) && each instanceof PageTab page)
        viewOf(page).ifPresent(view -> present.put(page.id(), view));
    ObjectNode flow = flowOf(steps, present);
    noteOtherTabs(log, steps, ids);
    return credentials.takenOutOf(flow);
  }

  private static Optional<View> viewOf(PageTab page) {
    try {
      return page.probe(true).view();
    } catch (Failure busy) {
      // The last step's own view then stands.
      return Optional.empty();
    }
  }

  private static List<RecordedStep> last(List<RecordedStep> steps, int count) {
    return steps.subList(Math.max(0, steps.size() - count), steps.size());
  }

  private void checkStartIsKept(PageTab tab, List<RecordedStep> all, boolean person) {
    List<RecordedStep> steps = all.stream().filter(step -> step.tab().equals(tab.id())).toList();
    if (steps.isEmpty()) return;
    boolean startsAtLoad = steps.getFirst().isLoad();
    if (owner.steps().hasDropped(tab.id())
        ? !(person && startsAtLoad)
        : tab.wasRestored() && !startsAtLoad)
      throw new Failure(
          ErrorCode.BAD_FLOW,
          "The first steps of "
              + tab.id()
              + " are no longer on record, which holds a tab's last "
              + StepLog.KEPT
              + " since the desk started, so nothing was saved. "
              + (person
                  ? "Reload the page and do the steps again."
                  : "Do the steps in a new tab, or save the last of the "
                      + steps.size()
                      + " that are left with \"last\"."));
  }

  /** Names the other open pages that were acted in between the flow's steps. */
  private void noteOtherTabs(List<StepRecord> log, List<RecordedStep> steps, Set<String> ids) {
    log.stream()
        .filter(record ->
            !ids.contains(record.tab())
                && record.target() != null
                && owner.find(record.tab()).orElse(null) instanceof PageTab page
                && !page.session().startsWith(SessionFolders.THROWAWAY)
                && record.time().isAfter(steps.getFirst().record().time())
                && record.time().isBefore(steps.getLast().record().time()))
        .forEach(record ->
            leftOut.add(
                "what was done in " + record.tab() + " meanwhile, which \"tabs\" would include"));
  }

  /** When other tabs, such as a replay's, have written since the first step's page was loaded. */
  private List<Instant> foreignWrites(List<RecordedStep> steps) {
    Set<String> ids = steps.stream().map(RecordedStep::tab).collect(Collectors.toSet());
    List<Instant> writes = new ArrayList<>();
    for (StepRecord record : owner.steps().all()) {
      RecordedStep step = new RecordedStep(record, record.effects());
      if (!ids.contains(record.tab())) {
        if (!step.writes().isEmpty()) writes.add(record.time());
      } else if (!record.time().isAfter(steps.getFirst().record().time()) && step.arrives())
        writes.clear();
    }
    return writes;
  }

  private ObjectNode flowOf(List<RecordedStep> all, Map<String, View> present) {
    if (all.isEmpty())
      throw new Failure(
          ErrorCode.BAD_FLOW,
          "No step of " + tabs.getFirst().id() + " is on record. Do the steps, then save them. ");
    // Emulation is set before the first address.
    List<RecordedStep> emulation =
        all.stream().takeWhile(step -> step.has("color_scheme") || step.has("mobile")).toList();
    if (!emulation.isEmpty() && emulation.size() < all.size()) {
      ObjectNode flow = flowOf(all.subList(emulation.size(), all.size()), present);
      emulation
          .reversed()
          .forEach(step ->
              flow.withArrayProperty("steps")
                  .insert(
                      0, step.record().fields().<ObjectNode>deepCopy().retain(FlowStep.FIELDS)));
      return flow;
    }
    String main = all.getFirst().tab();
    int first =
        (int)
            all.stream()
                .takeWhile(step ->
                    step.tab().equals(main)
                        && (step.has("size") || step.has("url") || step.has("go")))
                .count();
    Optional<RecordedStep> load =
        all.subList(0, first).stream()
            .filter(step -> !step.has("size"))
            .reduce((_, later) -> later);
    Effect.Began start =
        all.stream()
            .skip(first)
            .filter(step -> step.tab().equals(main))
            .findFirst()
            .orElseGet(() -> all.get(first - 1))
            .began();
    String url =
        load.filter(step -> step.has("url")).map(RecordedStep::address).orElse(start.address());
    if (url.equals("about:blank"))
      throw new Failure(ErrorCode.BAD_FLOW, main + " had no page at that step.");

    ObjectNode flow = Json.object().put("version", Flow.FORMAT).put("url", url);
    Map<String, String> servers =
        Origins.servedBy(
            owner.root(),
            Stream.concat(
                Stream.of(url),
                all.stream().filter(step -> step.has("url")).map(RecordedStep::address)));
    if (!servers.isEmpty()) flow.set("servers", Json.of(servers));
    flow.put("size", start.size().toString());
    if (tabs.getFirst().hasLeftWebView()) flow.put("engine", "chromium");
    JsonNode mocks = load.map(RecordedStep::began).orElse(start).mocks();
    if (!mocks.isEmpty()) flow.set("mock", mocks);
    // Of the loads before the first step, only the last is replayed.
    List<String> known =
        all.stream()
            .skip(load.map(all::lastIndexOf).orElse(0))
            .flatMap(step -> step.effects().stream())
            .filter(Effect::isFailure)
            .map(Varying::signatureOf)
            .distinct()
            .toList();
    if (!known.isEmpty()) flow.set("known", Json.array(known));

    Set<String> typed =
        all.stream()
            .flatMap(step ->
                Stream.concat(
                    Stream.of(step.typed(), step.record().fields().path("dialog_text").asText()),
                    Json.texts(step.record().fields().path("select")).stream()))
            .filter(text -> !text.isEmpty() && !SecretTexts.isMask(text))
            .collect(Collectors.toSet());
    Timeline timeline = new Timeline(all, present, foreignWrites(all), owner.steps()::redact);
    Expectations expectations =
        new Expectations(
            typed,
            all.stream().anyMatch(step -> !step.writes().isEmpty()),
            timeline,
            new LinkedHashMap<>());
    names.put(main, Flow.MAIN);
    for (int i = 0; i < first; i++) {
      List<String> ready = expectations.awaitedIn(timeline.of(i)).toList();
      if (load.equals(Optional.of(all.get(i))) && !ready.isEmpty())
        flow.set("ready", Json.array(ready));
    }
    addSteps(
        flow.putArray("steps"),
        all,
        first,
        expectations,
        Flow.originOf(url),
        new HashMap<>(Map.of(main, mocks)));
    return flow;
  }

  /**
   * @param mocks each tab's rules as the flow has last set them
   */
  private void addSteps(
      ArrayNode steps,
      List<RecordedStep> all,
      int first,
      Expectations expectations,
      String origin,
      Map<String, JsonNode> mocks) {
    for (int i = first; i < all.size(); i++) {
      RecordedStep step = all.get(i);
      boolean opens = !names.containsKey(step.tab());
      // What is set before a tab's first address is in the state that its next step begins with.
      if (opens && step.began().address().equals("about:blank") && !step.has("url")) {
        if (!step.has("size")) leftOut.add("the emulation of " + step.tab());
        continue;
      }
      if (opens && !step.has("url"))
        opening(steps, step).put("url", StepWriter.relative(step.began().address(), origin));
      else if (!opens && !step.began().mocks().equals(mocks.getOrDefault(step.tab(), Json.array())))
        inTab(steps, step.tab()).set("mock", step.began().mocks());
      mocks.put(step.tab(), step.began().mocks());
      ObjectNode written =
          opens && step.has("url") ? opening(steps, step) : inTab(steps, step.tab());
      written.setAll(writer.write(step, steps.size(), origin, expectations));
      List<Effect.Opened> popups = step.all(Effect.Opened.class);
      String popup = popups.isEmpty() ? null : name(popups.getFirst().tab(), "popup");
      if (popups.size() > 1)
        leftOut.add("that step " + steps.size() + " opened more than one popup");
      Timeline.Observed own = expectations.timeline().of(i);
      if (own.disturbed() && !step.has("type"))
        leftOut.add(
            "the counts at step "
                + steps.size()
                + ", since a replay or another tab had written meanwhile");
      Expectation expect = expectations.of(step, own, popup);
      if (expect.count() > 0) written.set("expect", Fields.json(expect));
      expectations
          .timeline()
          .elsewhereAfter(i)
          .forEach((tab, observed) -> {
            Expectation there = expectations.elsewhere(observed);
            if (there.count() > 0 && names.containsKey(tab))
              steps.addObject().put("tab", names.get(tab)).set("expect", Fields.json(there));
          });
    }
  }

  private String name(String tab, String kind) {
    names.put(tab, kind + "-" + (names.size() + 1));
    return requireNonNull(names.get(tab));
  }

  /** Adds the step that opens a further tab, as yet without its address. */
  private ObjectNode opening(ArrayNode steps, RecordedStep step) {
    ObjectNode opening = steps.addObject().put("tab", name(step.tab(), "tab"));
    String session = sessionOf(step.tab());
    if (!session.equals(sessionOf(names.firstEntry().getKey())))
      opening.put("session", session.isEmpty() ? "default" : session);
    opening.put("size", step.began().size().toString());
    return step.began().mocks().isEmpty() ? opening : opening.set("mock", step.began().mocks());
  }

  private String sessionOf(String tab) {
    return (owner.find(tab).orElse(null) instanceof PageTab page ? page : tabs.getFirst())
        .session();
  }

  private ObjectNode inTab(ArrayNode steps, String tab) {
    return Flow.MAIN.equals(names.get(tab))
        ? steps.addObject()
        : steps.addObject().put("tab", names.get(tab));
  }
}
