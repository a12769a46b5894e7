/** One tab in the window: its toolbar, and the page, terminal or desktop below it. */
@NullMarked
package dev.sidedesk.ui.window.panel;

import org.jspecify.annotations.NullMarked;
