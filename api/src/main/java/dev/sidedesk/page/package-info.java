/** The page driver: refs, outlines, input, waits and reports, written once over a narrow engine. */
@NullMarked
package dev.sidedesk.page;

import org.jspecify.annotations.NullMarked;
