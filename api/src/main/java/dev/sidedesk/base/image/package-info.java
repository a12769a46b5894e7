/** Screenshots of pages and desktops: scaling, JPEG encoding, storing and comparing. */
@NullMarked
package dev.sidedesk.base.image;

import org.jspecify.annotations.NullMarked;
