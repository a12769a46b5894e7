/** The main window: which project and tabs it shows, their layout, and its menus and keys. */
@NullMarked
package dev.sidedesk.ui.window;

import org.jspecify.annotations.NullMarked;
