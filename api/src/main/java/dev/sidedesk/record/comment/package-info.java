/** The person's comments: kept in the desk alone, on disk before they count as sent. */
@NullMarked
package dev.sidedesk.record.comment;

import org.jspecify.annotations.NullMarked;
