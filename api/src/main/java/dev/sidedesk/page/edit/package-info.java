/**
 * The {@code wait_edit} operation: judges from a page's answers and its dev server's messages
 * whether it runs a file as that is now.
 */
@NullMarked
package dev.sidedesk.page.edit;

import org.jspecify.annotations.NullMarked;
