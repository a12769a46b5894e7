/** Screens that another process draws, in the window: Chromium's pages and desktops. */
@NullMarked
package dev.sidedesk.ui.mirror;

import org.jspecify.annotations.NullMarked;
