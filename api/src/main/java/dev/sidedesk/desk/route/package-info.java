/**
 * The one route: the ceiling, the tab's queue, the person's control, and then the action's handler.
 */
@NullMarked
package dev.sidedesk.desk.route;

import org.jspecify.annotations.NullMarked;
