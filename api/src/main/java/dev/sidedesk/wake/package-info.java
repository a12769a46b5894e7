/**
 * Gets the person's comments to an idle agent: finds its host, and wakes it through the host's own
 * channel.
 */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.wake;

import org.jspecify.annotations.NullMarked;
