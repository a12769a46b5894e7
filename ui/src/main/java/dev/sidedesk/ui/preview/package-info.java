/** The floating preview of the tab that an agent is working in. */
@NullMarked
package dev.sidedesk.ui.preview;

import org.jspecify.annotations.NullMarked;
