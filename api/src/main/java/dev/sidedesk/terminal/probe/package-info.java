/** The probe that Node and Python servers load, and what it tells of the files that they run. */
@NullMarked
package dev.sidedesk.terminal.probe;

import org.jspecify.annotations.NullMarked;
