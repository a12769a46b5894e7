/** What every room uses: JSON, text, failures, deadlines and geometry. */
@NullMarked
package dev.sidedesk.base;

import org.jspecify.annotations.NullMarked;
