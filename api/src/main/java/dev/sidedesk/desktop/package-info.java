/**
 * Desktop tabs: a hidden X display, a container or any VNC server, driven by pixels and read by
 * OCR.
 */
@NullMarked
package dev.sidedesk.desktop;

import org.jspecify.annotations.NullMarked;
