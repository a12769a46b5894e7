/** The terminal emulator: JediTerm's decoder over a grid of cells, with no process and no view. */
@NullMarked
package dev.sidedesk.terminal.screen;

import org.jspecify.annotations.NullMarked;
