/** JPEG encoding, for the screenshots of pages and desktops. */
@NullMarked
package dev.sidedesk.base.image;

import org.jspecify.annotations.NullMarked;
