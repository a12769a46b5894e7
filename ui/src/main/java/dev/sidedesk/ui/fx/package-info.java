/** Starting JavaFX, reaching its thread, and noticing when that thread is stuck. */
@NullMarked
package dev.sidedesk.ui.fx;

import org.jspecify.annotations.NullMarked;
