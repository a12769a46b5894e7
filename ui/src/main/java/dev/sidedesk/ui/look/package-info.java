/** The application's look: theme, fonts, icon, and the small controls that all views share. */
@NullMarked
package dev.sidedesk.ui.look;

import org.jspecify.annotations.NullMarked;
