/**
 * The relay: a process that holds the network namespace of confined programs, and carries the
 * connections that the ceiling allows into and out of it.
 */
@NullMarked
package dev.sidedesk.security.relay;

import org.jspecify.annotations.NullMarked;
