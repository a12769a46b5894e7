/** Saved secrets and the OpenRouter key: filling in placeholders, and redacting all output. */
@NullMarked
package dev.sidedesk.security.secret;

import org.jspecify.annotations.NullMarked;
