/** Font formats that WebView cannot read by itself. */
@NullMarked
package dev.sidedesk.base.font;

import org.jspecify.annotations.NullMarked;
