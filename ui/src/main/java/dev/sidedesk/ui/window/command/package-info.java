/** What every part of the window may use: its commands, their shortcuts, and modal sheets. */
@NullMarked
package dev.sidedesk.ui.window.command;

import org.jspecify.annotations.NullMarked;
