package dev.sidedesk.workflow.flow;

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
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepLog;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.security.secret.CredentialShapes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a flow of a tab's recorded steps. */
public final class Recorder {
  private static final int MOST_RECENT = 40;

  private final PageTab tab;
  private final String name;
  private final Set<String> typed = new HashSet<>();
  private final Expectations expectations = new Expectations(typed);
  private final SequencedSet<String> leftOut = new LinkedHashSet<>();
  private final SequencedMap<String, String> secrets = new LinkedHashMap<>();
  private final FlowSecrets credentials;
  private String origin = "";

  Recorder(PageTab tab, String name) {
    this.tab = tab;
    this.name = name;
    credentials = new FlowSecrets(name, tab.owner());
  }

  /**
   * The steps that led to a comment, as a flow's text; empty where no failure followed them, or
   * none could be replayed. It may wait.
   */
  public static String forComment(PageTab tab) {
    try {
      Recorder recorder = new Recorder(tab, "comment-" + Text.token().substring(0, 4));
      List<RecordedStep> recent = recorder.recent();
      List<RecordedStep> steps =
          recent.subList(Math.max(0, recent.size() - MOST_RECENT), recent.size());
      // The replay has the person's own session, in which they are signed in already.
      int password = steps.stream().map(Recorder::typesPassword).toList().lastIndexOf(true);
      int signedIn =
          password < 0
              ? 0
              : IntStream.range(password + 1, steps.size())
                  .filter(i ->
                      !steps.get(i).began().address().equals(steps.get(password).began().address()))
                  .findFirst()
                  .orElse(0);
      ObjectNode flow = recorder.flowOf(steps.subList(signedIn, steps.size()));
      if (!flow.has("known")) return "";
      Instant acted =
          steps.stream()
              .skip(signedIn)
              .dropWhile(Recorder::isLoad)
              .findFirst()
              .map(step -> step.began().time())
              .orElseGet(Instant::now);
      PageProbe probe = tab.probe(true);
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

  /** The secrets that stand for passwords. */
  Collection<String> secrets() {
    return secrets.values();
  }

  /** The secrets that stand for other credentials. */
  Collection<String> credentials() {
    return credentials.names();
  }

  /**
   * With no count, all the tab's steps or, for the person, those since an address was last entered.
   */
  ObjectNode record(@Nullable Integer last, boolean person) {
    List<RecordedStep> steps = last == null && person ? recent() : steps();
    boolean startsAtLoad = !steps.isEmpty() && isLoad(steps.getFirst());
    boolean lostStart =
        tab.owner().steps().hasDropped(tab.id())
            ? !(person && startsAtLoad)
            : tab.wasRestored() && !startsAtLoad;
    if (lostStart && !steps.isEmpty() && (last == null || last > steps.size()))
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
    return credentials.takenOutOf(
        flowOf(
            last == null ? steps : steps.subList(Math.max(0, steps.size() - last), steps.size())));
  }

  private static boolean isLoad(RecordedStep step) {
    return step.has("url") || step.record().fields().path("go").asText().equals("reload");
  }

  private List<RecordedStep> recent() {
    List<RecordedStep> all = steps();
    return all.subList(
        Math.max(0, all.stream().map(Recorder::isLoad).toList().lastIndexOf(true)), all.size());
  }

  private List<RecordedStep> steps() {
    List<RecordedStep> steps = new ArrayList<>();
    for (StepRecord record : tab.owner().steps().all()) {
      if (!record.tab().equals(tab.id())) continue;
      RecordedStep last = steps.isEmpty() ? null : steps.getLast();
      if (record.problem() != null) {
        if (record.effects().stream().anyMatch(Effect.Began.class::isInstance))
          leftOut.add("steps that failed");
        // A step can fail after it has been recorded as done.
        if (last != null
            && last.record().fields().equals(record.fields())
            && last.effects().equals(record.effects())) steps.removeLast();
      } else if (record.fields().isEmpty()) {
        if (last != null && record.actor() == StepRecord.Actor.PERSON)
          last.effects().addAll(record.effects());
      } else if (record.effects().stream().anyMatch(Effect.Began.class::isInstance)) {
        // The first press of the person's double click was recorded before the second was known.
        if (last != null
            && record.actor() == StepRecord.Actor.PERSON
            && record.fields().has("count")
            && last.has("click")) steps.removeLast();
        Stream.of("script", "headers")
            .filter(record.fields()::has)
            .forEach(field -> leftOut.add("\"" + field + "\""));
        if (record
                .fields()
                .propertyStream()
                .anyMatch(field ->
                    FlowStep.FIELDS.contains(field.getKey()) && !field.getKey().equals("mock"))
            && !opensNativeList(record))
          steps.add(new RecordedStep(record, new ArrayList<>(record.effects())));
      }
    }
    return steps;
  }

  private static boolean opensNativeList(StepRecord record) {
    return record.fields().has("click")
        && record.target() instanceof DurableTarget target
        && target.saved().path("widget").asText().equals("select");
  }

  private ObjectNode flowOf(List<RecordedStep> all) {
    int first = 0;
    while (first < all.size()
        && (all.get(first).has("size") || all.get(first).has("url") || all.get(first).has("go")))
      first++;
    if (all.isEmpty())
      throw new Failure(
          ErrorCode.BAD_FLOW,
          "No step of " + tab.id() + " is on record. Do the steps, then save them. ");
    Optional<RecordedStep> load =
        all.subList(0, first).stream()
            .filter(step -> !step.has("size"))
            .reduce((_, later) -> later);
    // Emulation is set before the first address.
    List<RecordedStep> emulation =
        all.stream().takeWhile(step -> step.has("color_scheme") || step.has("mobile")).toList();
    if (!emulation.isEmpty() && emulation.size() < all.size())
      return withSteps(flowOf(all.subList(emulation.size(), all.size())), emulation);
    Effect.Began start = (first < all.size() ? all.get(first) : all.getLast()).began();
    String url =
        load.filter(step -> step.has("url")).map(Recorder::addressOf).orElse(start.address());
    if (url.equals("about:blank"))
      throw new Failure(ErrorCode.BAD_FLOW, tab.id() + " had no page at that step.");
    origin = Flow.originOf(url);
    all.forEach(step -> typed.add(step.typed()));
    ObjectNode flow =
        Json.object()
            .put("version", Flow.FORMAT)
            .put("url", url)
            .put("size", start.size().toString());
    if (tab.hasLeftWebView()) flow.put("engine", "chromium");
    JsonNode mocks = load.map(RecordedStep::began).orElse(start).mocks();
    if (!mocks.isEmpty()) flow.set("mock", mocks);
    List<String> known =
        all.stream()
            // Of the loads before the first step, only the last is replayed.
            .skip(load.map(all::lastIndexOf).orElse(0))
            .flatMap(step -> step.effects().stream())
            .filter(Effect::isFailure)
            .map(Varying::signatureOf)
            .distinct()
            .toList();
    if (!known.isEmpty()) flow.set("known", Json.array(known));
    List<String> ready = load.stream().flatMap(expectations::awaitedIn).toList();
    if (!ready.isEmpty()) flow.set("ready", Json.array(ready));
    ArrayNode steps = flow.putArray("steps");
    for (RecordedStep step : all.subList(first, all.size())) {
      if (!step.began().mocks().equals(mocks)) steps.addObject().set("mock", step.began().mocks());
      mocks = step.began().mocks();
      steps.add(stepOf(step, steps.size() + 1));
    }
    return flow;
  }

  private ObjectNode withSteps(ObjectNode flow, List<RecordedStep> leading) {
    leading
        .reversed()
        .forEach(step ->
            flow.withArrayProperty("steps")
                .insert(0, step.record().fields().<ObjectNode>deepCopy().retain(FlowStep.FIELDS)));
    return flow;
  }

  /** The address that was asked for, before any redirect. */
  private static String addressOf(RecordedStep load) {
    String given =
        load.record().fields().path("url").asText().strip().replaceFirst("(?<=//)[^/]*@", "");
    String arrived =
        load.all(Effect.Navigated.class).stream()
            .map(Effect.Navigated::address)
            .filter(address -> !address.equals("about:blank"))
            .findFirst()
            .orElse(given);
    if (Flow.originOf(arrived).isEmpty()) return arrived;
    return !Flow.originOf(given).isEmpty()
        ? given
        : (given.matches("[^/]*(localhost|:\\d+).*") ? "http://" : "https://") + given;
  }

  private static boolean typesPassword(RecordedStep step) {
    String text = step.record().fields().path("type").asText();
    return text.contains(SecretTexts.PASSWORD) || text.equals(SecretTexts.NOT_RECORDED);
  }

  private ObjectNode stepOf(RecordedStep step, int number) {
    ObjectNode fields = step.record().fields().<ObjectNode>deepCopy().retain(FlowStep.FIELDS);
    step.all(Effect.Opened.class)
        .forEach(popup -> leftOut.add("what was done in the popup " + popup.tab()));
    if (fields.path("type").asText().matches("(?s).{1998,}…")
        || SecretTexts.in(fields.deepCopy().without("type")).stream().anyMatch(SecretTexts::isMask))
      throw new Failure(
          ErrorCode.BAD_FLOW,
          "Step "
              + number
              + " entered text that is not on record: a password key by key, or more than 2,000 characters. Use \"type\", or leave it out with \"last\".");
    DurableTarget target = step.record().target();
    if (target != null) {
      String field =
          Stream.of("click", "hover", "drag", "scroll")
              .filter(fields::has)
              .findFirst()
              .orElse("into");
      fields.set(field, targetOf(target, fields.path(field).asText()));
    }
    step.all(Effect.Dropped.class)
        .forEach(dropped -> fields.set("to", targetOf(dropped.onto(), fields.path("to").asText())));
    step.record()
        .credentialsLabel()
        .ifPresent(label ->
            fields.put("type", credentials.placeholder(label, fields.get("type").asText())));
    if (typesPassword(step)) {
      // The record cannot tell passwords apart. Those on one page are taken for the same, as on a
      // sign-up form, unless a label names another kind, such as a PIN.
      String label =
          target == null
                  || !CredentialShapes.isLabel(target.name())
                  || target.name().matches("(?is).*password.*")
              ? ""
              : target.name();
      String secret =
          secrets.computeIfAbsent(
              Varying.pathOf(step.began().address()) + label,
              _ -> name + "-password" + (secrets.isEmpty() ? "" : "-" + (secrets.size() + 1)));
      fields.put(
          "type",
          fields
              .get("type")
              .asText()
              .replace(SecretTexts.NOT_RECORDED, SecretTexts.PASSWORD)
              .replace(SecretTexts.PASSWORD, "{{secret:" + secret + "}}"));
    }
    if (fields.has("url"))
      fields.put(
          "url",
          !origin.isEmpty() && Flow.originOf(addressOf(step)).equals(origin)
              ? "/" + addressOf(step).substring(origin.length()).replaceFirst("^/", "")
              : addressOf(step));
    if (fields.has("upload"))
      fields.set(
          "upload",
          Json.array(
              Json.texts(fields.get("upload")).stream()
                  .map(path -> path.replace(tab.owner().root() + "/", ""))
                  .toList()));
    step.all(Effect.Accepted.class).stream()
        .findFirst()
        .ifPresent(accepted -> {
          if (accepted.answer().isEmpty()) fields.put("dialog", "accept");
          else fields.put("dialog_text", accepted.answer());
        });
    ObjectNode expect = Fields.json(expectations.of(step));
    return expect.isEmpty() ? fields : fields.set("expect", expect);
  }

  /**
   * {@code given} is how the call named it. Its own selector is better than one made from the
   * structure.
   */
  private JsonNode targetOf(DurableTarget target, String given) {
    ObjectNode saved = target.saved().deepCopy();
    if (given.startsWith("css=") && !saved.has("name") && !saved.has("text"))
      return saved.retain("frame", "widget").put("css", given.substring(4));
    Stream.of("name", "text", "row")
        .filter(saved::has)
        .forEach(field -> {
          String masked = Varying.inText(saved.get(field).asText(), typed);
          // With nothing left, it would fit any element.
          if (masked.matches(".*\\p{L}.*")) saved.put(field, masked);
          else if (field.equals("row") && masked.contains("*"))
            saved.remove(List.of("row", "row_role"));
        });
    return saved;
  }
}
