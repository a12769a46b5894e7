package dev.sidedesk.history;

import java.util.function.UnaryOperator;

/**
 * An element, named so that it can be found again after a reload has voided its ref.
 *
 * @param context the first words of the row or item around it, which tell one "Delete" from the
 *     next
 */
public record DurableTarget(String role, String name, String selector, String context) {
  DurableTarget map(UnaryOperator<String> change) {
    return new DurableTarget(
        role, change.apply(name), change.apply(selector), change.apply(context));
  }
}
