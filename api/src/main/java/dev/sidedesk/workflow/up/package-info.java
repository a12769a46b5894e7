/**
 * The {@code up} action: finds a project's servers, starts those that are not running, and opens
 * its page.
 */
@NullMarked
package dev.sidedesk.workflow.up;

import org.jspecify.annotations.NullMarked;
