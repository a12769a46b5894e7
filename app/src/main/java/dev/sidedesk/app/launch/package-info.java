/** The desk's process: its lock, its log, its wiring, and its handing over to a successor. */
@NullMarked
package dev.sidedesk.app.launch;

import org.jspecify.annotations.NullMarked;
