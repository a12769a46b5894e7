/** The desk: it wires the rooms together, and starts every call. */
@NullMarked
package dev.sidedesk.desk;

import org.jspecify.annotations.NullMarked;
