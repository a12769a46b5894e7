/**
 * Gets the person's comments to an idle agent: finds its host, and wakes it through the host's own
 * channel.
 */
@NullMarked
package dev.sidedesk.workflow.wake;

import org.jspecify.annotations.NullMarked;
