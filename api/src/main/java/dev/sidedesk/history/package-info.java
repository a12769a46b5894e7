/** The one record of what agents and the person did in an owner's tabs, and what came of it. */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.history;

import org.jspecify.annotations.NullMarked;
