/** Font formats that WebView cannot read by itself. */
@NullMarked
@Internal
package dev.sidedesk.font;

import dev.sidedesk.protocol.Internal;
import org.jspecify.annotations.NullMarked;
