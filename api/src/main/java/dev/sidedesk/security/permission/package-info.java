/**
 * The ceiling: what a permissions file lets pages and programs reach, and what holds them to it.
 */
@NullMarked
package dev.sidedesk.security.permission;

import org.jspecify.annotations.NullMarked;
