/** The {@code verify} action: whether the work on a project is done. */
@NullMarked
package dev.sidedesk.workflow.verify;

import org.jspecify.annotations.NullMarked;
