/**
 * The command line: the thin client, the grammar that the desk parses for it, and the commands that
 * need no desk.
 */
@NullMarked
package dev.sidedesk.app.cli;

import org.jspecify.annotations.NullMarked;
