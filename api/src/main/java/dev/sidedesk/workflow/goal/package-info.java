/**
 * Goals: a small model picks routine steps from a list that the desk's own guards have drawn up.
 */
@NullMarked
package dev.sidedesk.workflow.goal;

import org.jspecify.annotations.NullMarked;
