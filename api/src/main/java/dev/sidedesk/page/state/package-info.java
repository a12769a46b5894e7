/** What a page did by itself. The engine's events write it, and operations and reports read it. */
@NullMarked
package dev.sidedesk.page.state;

import org.jspecify.annotations.NullMarked;
