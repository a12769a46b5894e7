/** What the window needs of a screen that another process draws. */
@NullMarked
package dev.sidedesk.mirror;

import org.jspecify.annotations.NullMarked;
