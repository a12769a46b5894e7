/** The view in which the person judges an agent's work afterwards. */
@NullMarked
package dev.sidedesk.ui.window.review;

import org.jspecify.annotations.NullMarked;
