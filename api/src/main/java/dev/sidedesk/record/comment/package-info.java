/** The person's comments and their threads, written to disk before they count as sent. */
@NullMarked
package dev.sidedesk.record.comment;

import org.jspecify.annotations.NullMarked;
