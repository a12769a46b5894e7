/** The record of an owner's calls, and the reports written from it. */
@NullMarked
package dev.sidedesk.record.journal;

import org.jspecify.annotations.NullMarked;
