/** The lists beside the panels: projects and tabs, agents' activity, and comments. */
@NullMarked
package dev.sidedesk.ui.window.sidebar;

import org.jspecify.annotations.NullMarked;
