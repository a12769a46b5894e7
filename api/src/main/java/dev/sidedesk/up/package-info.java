/**
 * The {@code up} action: finds a project's servers, starts those that are not running, and opens
 * its page.
 */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.up;

import org.jspecify.annotations.NullMarked;
