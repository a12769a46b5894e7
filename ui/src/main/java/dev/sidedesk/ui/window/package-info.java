/**
 * The main window: the sidebar of projects, the chosen tabs beside it, and what agents are doing.
 */
@NullMarked
package dev.sidedesk.ui.window;

import org.jspecify.annotations.NullMarked;
