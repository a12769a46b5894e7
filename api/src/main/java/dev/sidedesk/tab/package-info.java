/** What every kind of tab has in common, and the call that acts on one. */
@NullMarked
package dev.sidedesk.tab;

import org.jspecify.annotations.NullMarked;
