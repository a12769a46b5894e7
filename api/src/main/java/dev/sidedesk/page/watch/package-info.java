/** Seeing inside a page and its servers with no edit: logpoints and profiles. */
@NullMarked
package dev.sidedesk.page.watch;

import org.jspecify.annotations.NullMarked;
