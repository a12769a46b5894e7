/**
 * The WebView engine, with the cure for each of its traps. Only this package touches JavaFX's
 * internals.
 */
@NullMarked
package dev.sidedesk.ui.webview;

import org.jspecify.annotations.NullMarked;
