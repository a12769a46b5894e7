package dev.sidedesk.record.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An element, named so that it can be found again after a reload has voided its ref.
 *
 * @param context the first words of the row or item around it, which tell one "Delete" from the
 *     next
 * @param saved the element as a flow's file names it
 */
public record DurableTarget(
    String role, String name, String selector, String context, JsonNode saved) {

  DurableTarget map(UnaryOperator<String> change) {
    return new DurableTarget(
        role,
        change.apply(name),
        change.apply(selector),
        change.apply(context),
        Json.mapValues(saved, change));
  }

  /** This target inside the frames that CSS selectors name, the outermost first. */
  public DurableTarget inFrames(List<String> frames) {
    ObjectNode placed = saved.deepCopy();
    return new DurableTarget(
        role,
        name,
        selector,
        context,
        frames.size() == 1
            ? placed.put("frame", frames.getFirst())
            : placed.set("frame", Json.array(frames)));
  }
}
