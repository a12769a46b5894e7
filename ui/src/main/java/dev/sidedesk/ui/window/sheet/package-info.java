/** The modal sheets: the command palette, flows and settings. */
@NullMarked
package dev.sidedesk.ui.window.sheet;

import org.jspecify.annotations.NullMarked;
