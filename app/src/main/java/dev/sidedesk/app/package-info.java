/** The process's entry point. */
@NullMarked
package dev.sidedesk.app;

import org.jspecify.annotations.NullMarked;
