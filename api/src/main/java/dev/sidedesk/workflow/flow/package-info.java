/**
 * Flows: steps from the record, kept with their effects as expectations, replayed with no model,
 * and exported.
 */
@NullMarked
package dev.sidedesk.workflow.flow;

import org.jspecify.annotations.NullMarked;
