/**
 * Additions to WebView's drawing. They lie in JavaFX's package to extend its package-private
 * classes, and replace none.
 */
@NullMarked
package com.sun.javafx.webkit.prism;

import org.jspecify.annotations.NullMarked;
