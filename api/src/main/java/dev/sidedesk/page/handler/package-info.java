/** The handlers of page operations, one feature to a file. */
@NullMarked
package dev.sidedesk.page.handler;

import org.jspecify.annotations.NullMarked;
