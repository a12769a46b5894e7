/** The handlers of page operations, one feature to a file. */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.page.operation;

import org.jspecify.annotations.NullMarked;
