/** The scripts that a page runs, and the project's files and lines that they were made from. */
@NullMarked
package dev.sidedesk.page.code;

import org.jspecify.annotations.NullMarked;
