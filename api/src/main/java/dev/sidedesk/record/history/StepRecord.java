package dev.sidedesk.record.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.call.operation.SecretTexts;
import dev.sidedesk.security.secret.CredentialShapes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that was done in a tab.
 *
 * @param fields what was done, as a call would spell it and with no password; empty where no call
 *     can say it
 * @param words the same in plain words
 * @param where the point that it landed on
 * @param problem why it failed, or null where it worked
 */
public record StepRecord(
    Instant time,
    String tab,
    Actor actor,
    JsonNode fields,
    String words,
    @Nullable DurableTarget target,
    @Nullable Point where,
    @Nullable String problem,
    List<Effect> effects) {
  public enum Actor {
    AGENT,
    PERSON
  }

  /** A record of an agent's action that has no step fields, such as a screenshot or a question. */
  public static StepRecord note(String tab, String words) {
    return new StepRecord(
        Instant.now(), tab, Actor.AGENT, Json.object(), words, null, null, null, List.of());
  }

  /** The label of the field that it typed into, if that says that the text is a credential. */
  public Optional<String> credentialsLabel() {
    return Optional.ofNullable(target)
        .map(DurableTarget::name)
        .filter(name ->
            fields.has("type")
                && CredentialShapes.isLabel(name)
                && !SecretTexts.isMask(fields.get("type").asText())
                && !fields.get("type").asText().contains("{{"));
  }

  public <T> Stream<T> effectsOf(Class<T> type) {
    return effects.stream().filter(type::isInstance).map(type::cast);
  }

  StepRecord withEffects(List<Effect> others) {
    return new StepRecord(time, tab, actor, fields, words, target, where, problem, others);
  }
}
