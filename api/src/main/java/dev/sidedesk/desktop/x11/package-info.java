/** A client for the few X requests that VNC has no words for. */
@NullMarked
package dev.sidedesk.desktop.x11;

import org.jspecify.annotations.NullMarked;
