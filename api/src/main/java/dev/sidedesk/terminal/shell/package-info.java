/** Shell integration: the hooks that mark prompts, and running a command between those marks. */
@NullMarked
package dev.sidedesk.terminal.shell;

import org.jspecify.annotations.NullMarked;
