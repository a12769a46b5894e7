package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Validates the names of sessions, pictures and flows, which become file names. */
public final class Names {
  private Names() {}

  /** A flow's name may start with folders. */
  public static void checkPath(String field, @Nullable String path) {
    if (path != null) Stream.of(path.split("/", -1)).forEach(name -> check(field, name));
  }

  public static void check(String field, @Nullable String name) {
    Step.require(
        name == null || name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,59}"),
        "\""
            + field
            + "\" takes a name of up to 60 letters, digits, dots, dashes and underscores, not "
            + Text.quote("" + name, 70)
            + ".");
  }
}
