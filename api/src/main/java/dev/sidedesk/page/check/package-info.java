/**
 * The {@code check} and {@code inspect} operations, and the way from a style rule to its source
 * line.
 */
@NullMarked
package dev.sidedesk.page.check;

import org.jspecify.annotations.NullMarked;
