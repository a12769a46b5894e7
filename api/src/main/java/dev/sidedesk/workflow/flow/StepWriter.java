package dev.sidedesk.workflow.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.security.secret.CredentialShapes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes what a recorded step did as a flow's step, with lasting targets and no password. */
final class StepWriter {
  private final String flowName;
  private final Path root;
  private final FlowSecrets credentials;
  private final Consumer<String> leftOut;

  /** Each password's secret, with the first step that enters it. */
  private final SequencedMap<String, Integer> secrets = new LinkedHashMap<>();

  /** The secret of each form's password, and the fields that have had it. */
  private final Map<String, String> formSecrets = new HashMap<>();

  private final Set<String> sentFields = new HashSet<>();
  private final Set<String> filledFields = new HashSet<>();

  StepWriter(String flowName, Path root, FlowSecrets credentials, Consumer<String> leftOut) {
    this.flowName = flowName;
    this.root = root;
    this.credentials = credentials;
    this.leftOut = leftOut;
  }

  SequencedMap<String, Integer> secrets() {
    return secrets;
  }

  /**
   * The step's fields.
   *
   * @param origin the flow's own, on which addresses are written as paths
   */
  ObjectNode write(RecordedStep step, int number, String origin, Expectations flow) {
    ObjectNode fields = step.record().fields().<ObjectNode>deepCopy().retain(FlowStep.FIELDS);
    if (fields.path("type").asText().matches("(?s).{1998,}…")
        || SecretTexts.in(fields.deepCopy().without("type")).stream().anyMatch(SecretTexts::isMask))
      throw new Failure(
          ErrorCode.BAD_FLOW,
          "Step "
              + number
              + " entered text that is not on record: a password key by key, or more than 2,000 characters. Use \"type\", or leave it out with \"last\".");
    if (step.record().target() instanceof DurableTarget target) {
      String field =
          Stream.of("click", "hover", "drag", "scroll")
              .filter(fields::has)
              .findFirst()
              .orElse("into");
      fields.set(field, targetOf(target, fields.path(field).asText(), flow));
      if (step.record().actor() == StepRecord.Actor.PERSON
          && target.selector().matches("(.* )?canvas.*"))
        leftOut.accept("where the person clicked on a canvas");
    }
    step.all(Effect.Dropped.class)
        .forEach(dropped ->
            fields.set("to", targetOf(dropped.onto(), fields.path("to").asText(), flow)));
    step.all(Effect.Unrecorded.class)
        .forEach(input -> leftOut.accept(input.what() + " after step " + number));
    maskTyping(step, fields, number);
    if (fields.has("url")) fields.put("url", relative(step.address(), origin));
    if (fields.has("upload"))
      fields.set(
          "upload",
          Json.array(Json.texts(fields.get("upload")).stream().map(this::upload).toList()));
    step.all(Effect.Accepted.class).stream()
        .max(Comparator.comparing(accepted -> !accepted.answer().isEmpty()))
        .ifPresent(accepted -> {
          if (accepted.answer().isEmpty()) fields.put("dialog", "accept");
          else if (!fields.has("dialog_text")) fields.put("dialog_text", accepted.answer());
          if (step.all(Effect.Asked.class).stream().anyMatch(Effect.Asked::declined)
              || accepted.answer().endsWith("…")
              || step.all(Effect.Accepted.class).stream()
                  .anyMatch(other -> !other.answer().isEmpty() && !other.equals(accepted)))
            leftOut.accept("some answers to the dialogs of step " + number + ", which all get one");
        });
    return fields;
  }

  static String relative(String address, String origin) {
    return !origin.isEmpty() && Flow.originOf(address).equals(origin)
        ? "/" + address.substring(origin.length()).replaceFirst("^/", "")
        : address;
  }

  private String upload(String given) {
    String path = given.replace(root + "/", "");
    if (path.matches("[/~].*|(.*/)?\\.(?!/).*") || !Files.exists(root.resolve(path)))
      leftOut.accept(
          "the file "
              + Text.line(given, 100)
              + ", since a replay uploads only the project's own files, by their paths from its root");
    return path;
  }

  private void maskTyping(RecordedStep step, ObjectNode fields, int number) {
    step.record()
        .credentialsLabel()
        .ifPresent(label ->
            fields.put("type", credentials.placeholder(label, fields.get("type").asText())));
    step.all(Effect.Withheld.class)
        .forEach(input ->
            fields.put(
                "type",
                input.text().contains("{{")
                    ? input.text()
                    : credentials.placeholder("input", input.text())));
    if (!fields.has("type")) sentFields.addAll(filledFields);
    if (!step.typesPassword()) return;
    // The record cannot tell passwords apart. Those of one form are taken for the same, as in a
    // sign-up, unless a
    // label names another kind, such as a PIN. A field that is filled again gets another, as after
    // a wrong one.
    DurableTarget target = step.record().target();
    String label =
        target == null
                || !CredentialShapes.isLabel(target.name())
                || target.name().matches("(?is).*password.*")
            ? ""
            : target.name();
    String form = step.tab() + Varying.pathOf(step.began().address()) + label;
    String field = form + "\n" + (target == null ? "" : target.selector());
    if (sentFields.contains(field)) {
      formSecrets.remove(form);
      sentFields.removeIf(each -> each.startsWith(form + "\n"));
      filledFields.removeIf(each -> each.startsWith(form + "\n"));
    }
    filledFields.add(field);
    String secret =
        formSecrets.computeIfAbsent(
            form,
            _ ->
                flowName.replace('/', '-')
                    + "-password"
                    + (secrets.isEmpty() ? "" : "-" + (secrets.size() + 1)));
    secrets.putIfAbsent(secret, number);
    fields.put(
        "type",
        fields
            .get("type")
            .asText()
            .replace(SecretTexts.NOT_RECORDED, SecretTexts.PASSWORD)
            .replace(SecretTexts.PASSWORD, "{{secret:" + secret + "}}"));
  }

  /**
   * {@code given} is how the call named it. Its own selector or point is better than a selector
   * made from the structure.
   */
  private static JsonNode targetOf(DurableTarget target, String given, Expectations flow) {
    ObjectNode saved = target.saved().deepCopy();
    boolean nameless = !saved.has("name") && !saved.has("text");
    if (Point.read(given).isPresent() && (nameless || target.role().matches("slider|img|canvas")))
      return TextNode.valueOf(given);
    if (given.startsWith("css=") && nameless)
      return saved.retain("frame", "widget").put("css", given.substring(4));
    Stream.of("name", "text", "row")
        .filter(saved::has)
        .forEach(field -> {
          String masked = flow.masked(saved.get(field).asText());
          // With nothing left, it would fit any element.
          if (masked.matches(".*\\p{L}.*")) saved.put(field, masked);
          else if (field.equals("row") && masked.contains("*"))
            saved.remove(List.of("row", "row_role"));
        });
    String own = saved.path("row").asText(saved.path("name").asText(saved.path("text").asText()));
    flow.added().entrySet().stream()
        .filter(line ->
            Varying.fits(own, line.getKey())
                || flow.echoIn(line.getKey()).filter(own::contains).isPresent())
        .map(Map.Entry::getValue)
        .filter(end ->
            !saved.has("nth")
                || saved.get("nth").asInt() == (end.equals("first") ? 1 : saved.path("of").asInt()))
        .findFirst()
        .ifPresent(end -> saved.put("added", end).remove(List.of("nth", "of", "css")));
    return saved;
  }
}
