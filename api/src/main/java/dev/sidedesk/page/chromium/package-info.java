/** The second page engine: a Chromium of the desk's own, spoken to over a pipe. */
@NullMarked
package dev.sidedesk.page.chromium;

import org.jspecify.annotations.NullMarked;
