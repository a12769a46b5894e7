/**
 * A call as one record for each action, its reply, and the schema that derives from those records.
 */
@NullMarked
package dev.sidedesk.call;

import org.jspecify.annotations.NullMarked;
