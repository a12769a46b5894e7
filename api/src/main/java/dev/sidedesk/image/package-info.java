/** JPEG encoding, for the screenshots of pages and desktops. */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.image;

import org.jspecify.annotations.NullMarked;
