/** The seam between the page driver and a browser engine. Only data crosses it. */
@NullMarked
package dev.sidedesk.page.engine;

import org.jspecify.annotations.NullMarked;
