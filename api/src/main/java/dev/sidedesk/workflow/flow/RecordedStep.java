package dev.sidedesk.workflow.flow;

import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.record.history.DurableTarget;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import java.util.List;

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
}
