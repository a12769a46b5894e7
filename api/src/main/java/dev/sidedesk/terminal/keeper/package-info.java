/**
 * The small process that holds the terminals' PTYs while desks come and go, and the desk's line to
 * it.
 */
@NullMarked
package dev.sidedesk.terminal.keeper;

import org.jspecify.annotations.NullMarked;
