/** The one record of what agents and the person did in an owner's tabs, and what came of it. */
@NullMarked
package dev.sidedesk.record.history;

import org.jspecify.annotations.NullMarked;
