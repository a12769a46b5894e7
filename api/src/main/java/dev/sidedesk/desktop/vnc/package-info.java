/** A VNC client (RFC 6143), with the extensions for resizing and for a Unicode clipboard. */
@NullMarked
package dev.sidedesk.desktop.vnc;

import org.jspecify.annotations.NullMarked;
