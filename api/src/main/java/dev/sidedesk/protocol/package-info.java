/**
 * What an agent can ask for and what it gets back: action records, their schema, replies and
 * limits.
 */
@NullMarked
package dev.sidedesk.protocol;

import org.jspecify.annotations.NullMarked;
