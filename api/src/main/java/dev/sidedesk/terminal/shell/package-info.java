/** Shell integration: the hooks that mark prompts, and running a command between those marks. */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.terminal.shell;

import org.jspecify.annotations.NullMarked;
