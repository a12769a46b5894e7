/**
 * Flows: steps from the record, kept with their effects as expectations, replayed with no model,
 * and exported.
 */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.flow;

import org.jspecify.annotations.NullMarked;
