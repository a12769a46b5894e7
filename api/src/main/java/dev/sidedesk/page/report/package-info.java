/** What a reply tells of a page: its place, what it said, and its outline. */
@NullMarked
package dev.sidedesk.page.report;

import org.jspecify.annotations.NullMarked;
