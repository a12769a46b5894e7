/** What a reply tells of a page: its place, what it said, and its outline. */
@dev.sidedesk.protocol.Internal
@NullMarked
package dev.sidedesk.page.report;

import org.jspecify.annotations.NullMarked;
