/** Calls into the injected page scripts, and their typed answers. */
@NullMarked
package dev.sidedesk.page.script;

import org.jspecify.annotations.NullMarked;
