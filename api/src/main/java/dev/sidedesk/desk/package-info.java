/** The desk itself: owners, their tabs, and the one route that every call takes. */
@NullMarked
package dev.sidedesk.desk;

import org.jspecify.annotations.NullMarked;
