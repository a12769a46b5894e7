package dev.sidedesk.operation;

import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.Kind;
import org.jspecify.annotations.Nullable;

/** The later fields of {@code open}. */
public record OpenOptions(
    @Doc(
            value = "Names another cookie jar and storage within the owner, to be a second user.",
            brief = "Name of another cookie jar",
            on = Kind.BROWSER)
        @Nullable String session) {}
