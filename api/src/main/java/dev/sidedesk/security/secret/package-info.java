/**
 * Saved secrets and the key: putting them in at the last moment, and keeping them out of all that
 * leaves the desk.
 */
@NullMarked
package dev.sidedesk.security.secret;

import org.jspecify.annotations.NullMarked;
