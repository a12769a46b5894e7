/** The project's known pages, and how each looked when it was last accepted. */
@NullMarked
package dev.sidedesk.page.visit;

import org.jspecify.annotations.NullMarked;
