/** Terminal tabs: starting programs, typing, waiting, and running commands at a shell's prompt. */
@NullMarked
package dev.sidedesk.terminal;

import org.jspecify.annotations.NullMarked;
