package dev.sidedesk.call.operation;

import java.util.Locale;

/** The kinds of tab. */
public enum Kind {
  BROWSER("w", "page"),
  TERMINAL("t", "terminal"),
  DESKTOP("d", "desktop");

  private final String prefix;
  private final String noun;

  Kind(String prefix, String noun) {
    this.prefix = prefix;
    this.noun = noun;
  }

  /** The letter that starts the ids of such tabs. */
  public String prefix() {
    return prefix;
  }

  /** What messages call such a tab. */
  public String noun() {
    return noun;
  }

  /** The name in calls and replies. */
  public String wire() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Kind of(String wire) {
    return valueOf(wire.toUpperCase(Locale.ROOT));
  }
}
