/**
 * Additions to WebView's drawing. They lie in JavaFX's package to extend its package-private
 * classes, and replace none.
 */
@NullMarked
@Internal
package com.sun.javafx.webkit.prism;

import dev.sidedesk.protocol.Internal;
import org.jspecify.annotations.NullMarked;
