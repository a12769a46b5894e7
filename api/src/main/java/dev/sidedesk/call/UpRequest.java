package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.SameAs;
import org.jspecify.annotations.Nullable;

/** The {@code up} action. */
@Doc(
    value =
        "Starts the project's servers, each in a terminal, waits until they listen, and opens the page. They are those of .claude/launch.json, else Procfile.dev, package.json's dev, a Procfile's web, package.json's start, or a known framework. What already runs from this checkout is reused.",
    example = "{\"action\":\"up\"}")
public record UpRequest(
    @Doc(
            "The folder to look in. Default: the caller's, or the nearest above it in the project that names a server.")
        @Nullable String workdir,
    @Doc(
            value =
                "The file to take the servers from, whole: a Procfile, a package.json, a launch.json or a framework's file such as manage.py.",
            brief = "File, e.g. Procfile")
        @Nullable String from,
    @Doc(value = "Stops what would be reused, and starts it again.", brief = "Stop them first")
        boolean restart,
    @Doc(
            "false starts Node and Python servers without the probe that tells which files they have loaded. Default true.")
        @Nullable Boolean probe,
    @SameAs(Emulate.class) @Nullable String engine,
    @Doc("Seconds to wait for the servers, and for the page. Default 120.")
        @Nullable Double timeout)
    implements Request {
  /** {@code up} with every default. */
  public static final UpRequest DEFAULT = new UpRequest(null, null, false, null, null, null);

  @Override
  public boolean onlyLooks() {
    return false;
  }
}
