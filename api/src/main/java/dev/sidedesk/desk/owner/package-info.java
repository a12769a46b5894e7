/** Owners: their tabs, queues and controls, kept on disk so that a new desk can take over. */
@NullMarked
package dev.sidedesk.desk.owner;

import org.jspecify.annotations.NullMarked;
