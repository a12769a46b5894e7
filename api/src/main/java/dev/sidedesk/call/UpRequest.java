package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.SameAs;
import org.jspecify.annotations.Nullable;

/** The {@code up} action. */
@Doc(
    value =
        "Starts the project's servers, each in a terminal, waits until they listen, and opens the page. They are those of .claude/launch.json, else a Procfile, else package.json's dev or start script. What already runs from this checkout is reused.",
    example = "{\"action\":\"up\"}")
public record UpRequest(
    @Doc(
            "The folder to look in. Default: the caller's, or the nearest above it in the project that names a server.")
        @Nullable String workdir,
    @SameAs(Emulate.class) @Nullable String engine,
    @Doc("Seconds to wait for the servers, and for the page. Default 120.")
        @Nullable Double timeout)
    implements Request {
  @Override
  public boolean onlyLooks() {
    return false;
  }
}
