/**
 * The one network layer under WebView: cookies per owner, project files, the request log, downloads
 * and WebSockets.
 */
@NullMarked
package dev.sidedesk.page.net;

import org.jspecify.annotations.NullMarked;
