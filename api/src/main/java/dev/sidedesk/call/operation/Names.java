package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import org.jspecify.annotations.Nullable;

/** Validates the names of sessions, pictures and flows, which become file names. */
public final class Names {
  private Names() {}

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
