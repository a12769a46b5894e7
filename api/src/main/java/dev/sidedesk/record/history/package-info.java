/**
 * The in-memory log of the steps of agents and the person in an owner's tabs, with their effects.
 */
@NullMarked
package dev.sidedesk.record.history;

import org.jspecify.annotations.NullMarked;
