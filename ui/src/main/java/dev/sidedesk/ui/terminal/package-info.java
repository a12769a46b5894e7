/** The Canvas view of a terminal: drawing, selection, search, and the person's keys and mouse. */
@NullMarked
package dev.sidedesk.ui.terminal;

import org.jspecify.annotations.NullMarked;
