/** Calls into the injected page scripts, and their typed answers. */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.page.script;

import org.jspecify.annotations.NullMarked;
