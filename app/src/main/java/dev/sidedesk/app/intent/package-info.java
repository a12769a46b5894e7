/** Intents: turning words into a checked plan of calls, carrying it out, and judging the result. */
@NullMarked
package dev.sidedesk.app.intent;

import org.jspecify.annotations.NullMarked;
