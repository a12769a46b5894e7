package dev.sidedesk.workflow.flow;

import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A step with all that followed it, up to the next one. */
record RecordedStep(StepRecord record, List<Effect> effects) {
  <T> List<T> all(Class<T> type) {
    return effects.stream().filter(type::isInstance).map(type::cast).toList();
  }

  Effect.Began began() {
    return all(Effect.Began.class).getFirst();
  }

  String typed() {
    String text = record.fields().path("type").asText();
    return record.target() instanceof DurableTarget target && !SecretTexts.isMask(text)
        ? SavedTarget.valueIn(target.saved().path("widget").asText(), text)
        : text;
  }

  boolean has(String field) {
    return record.fields().has(field);
  }

  String tab() {
    return record.tab();
  }

  /** Whether it loads an address afresh. */
  boolean isLoad() {
    return has("url") || record.fields().path("go").asText().equals("reload");
  }

  /** Whether its tab came to a page, by a load or by the page's own navigation. */
  boolean arrives() {
    return isLoad() || !all(Effect.Navigated.class).isEmpty();
  }

  Optional<Effect.Seen> seen(Effect.Moment moment) {
    return all(Effect.Seen.class).stream()
        .filter(seen -> seen.moment() == moment)
        .reduce((_, later) -> later);
  }

  /** The requests that send data. What a page reads is often cached or polled. */
  List<Effect.Requested> writes() {
    return all(Effect.Requested.class).stream()
        .filter(request ->
            !request.method().matches("GET|HEAD|OPTIONS")
                && request.status() > 0
                && !PageProbe.BACKGROUND.matcher(request.address()).find())
        .toList();
  }

  /** The address that was asked for, before any redirect. */
  String address() {
    String given = record.fields().path("url").asText().strip().replaceFirst("(?<=//)[^/]*@", "");
    String arrived =
        all(Effect.Navigated.class).stream()
            .map(Effect.Navigated::address)
            .filter(address -> !address.equals("about:blank"))
            .findFirst()
            .orElse(given);
    if (Flow.originOf(arrived).isEmpty()) return arrived;
    return !Flow.originOf(given).isEmpty()
        ? given
        : (given.matches("[^/]*(localhost|:\\d+).*") ? "http://" : "https://") + given;
  }

  boolean typesPassword() {
    String text = record.fields().path("type").asText();
    return all(Effect.Withheld.class).isEmpty()
        && (text.contains(SecretTexts.PASSWORD) || text.equals(SecretTexts.NOT_RECORDED));
  }

  /**
   * The steps among some records that a flow can hold. What it cannot goes to {@code leftOut}, in
   * words.
   */
  static List<RecordedStep> among(List<StepRecord> records, Consumer<String> leftOut) {
    List<RecordedStep> steps = new ArrayList<>();
    for (StepRecord record : records) {
      RecordedStep last =
          steps.reversed().stream()
              .filter(step -> step.tab().equals(record.tab()))
              .findFirst()
              .orElse(null);
      boolean began = record.effects().stream().anyMatch(Effect.Began.class::isInstance);
      if (record.problem() != null) {
        if (began) leftOut.accept("steps that failed");
        // A step can fail after it has been recorded as done.
        if (last != null
            && last.record().fields().equals(record.fields())
            && last.effects().equals(record.effects())) steps.remove(last);
      } else if (record.fields().isEmpty()) {
        if (last != null && record.actor() == StepRecord.Actor.PERSON)
          last.effects().addAll(record.effects());
      } else if (began) {
        // The first press of the person's double click was recorded before the second was known.
        if (last != null
            && record.actor() == StepRecord.Actor.PERSON
            && record.fields().has("count")
            && last.has("click")) steps.remove(last);
        Stream.of("script", "headers")
            .filter(record.fields()::has)
            .forEach(field -> leftOut.accept("\"" + field + "\""));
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
}
