package dev.sidedesk.tab;

import dev.sidedesk.protocol.Point;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing that an agent did, in words for the person.
 *
 * @param problem why it failed, or null when it worked
 * @param where the place in the page that it landed on
 */
public record Activity(
    Instant time, String tab, String words, @Nullable String problem, @Nullable Point where) {}
