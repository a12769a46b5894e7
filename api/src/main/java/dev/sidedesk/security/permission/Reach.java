package dev.sidedesk.security.permission;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The hosts that may be reached.
 *
 * @param hosts names, each perhaps with {@code *.} before it and a port after it
 */
public record Reach(Mode mode, List<String> hosts) {
  public enum Mode {
    OPEN,
    LOOPBACK,
    ALLOWLIST,
    NONE;

    /** Whether programs get a network of their own that the relay joins to the host's. */
    public boolean isRelayed() {
      return this == LOOPBACK || this == ALLOWLIST;
    }
  }

  /**
   * The port of the relay's proxy, on the loopback of confined programs. It is too low for one of
   * them to want.
   */
  public static final int PROXY_PORT = 1023;

  static final Reach OPEN = new Reach(Mode.OPEN, List.of());
  private static final Pattern ENTRY =
      Pattern.compile("((\\*\\.)?[a-z0-9_-]+(\\.[a-z0-9_-]+)*|\\[[0-9a-f:]+])(:[1-9]\\d{0,4})?");

  public static Reach of(String mode, List<String> hosts) {
    List<String> modes = Stream.of(Mode.values()).map(Reach::wire).toList();
    if (!modes.contains(mode))
      throw Failure.malformed("The network's \"mode\" is one of " + String.join(", ", modes) + ".");
    if (!hosts.isEmpty() && !mode.equals("allowlist"))
      throw Failure.malformed("\"hosts\" goes only with the mode allowlist.");
    List<String> lower = hosts.stream().map(host -> host.toLowerCase(Locale.ROOT)).toList();
    for (String host : lower) {
      if (host.length() > 260
          || !ENTRY.matcher(host).matches()
          || host.matches("\\*\\.[\\d.]+(:\\d+)?"))
        throw Failure.malformed(
            Text.quote(host, 80)
                + " is not a host such as localhost, localhost:3000 or *.example.com.");
    }
    return new Reach(Mode.valueOf(mode.toUpperCase(Locale.ROOT)), lower);
  }

  static String wire(Mode mode) {
    return mode.name().toLowerCase(Locale.ROOT);
  }

  /** The name in an entry, without its port. */
  public static String nameOf(String entry) {
    return entry.replaceFirst(":\\d+$", "");
  }

  public boolean allows(String host, int port) {
    return mode == Mode.OPEN || covers(written(host, port));
  }

  /**
   * Whether a program may connect to a loopback address; for a wildcard, to any. A connection
   * carries no name, so an entry for localhost or a name below it stands for 127.0.0.1 and ::1.
   */
  public boolean allowsLocal(InetSocketAddress address) {
    if (mode != Mode.ALLOWLIST) return mode != Mode.NONE;
    return hosts.stream()
        .filter(entry -> entry.equals(nameOf(entry)) || entry.endsWith(":" + address.getPort()))
        .map(Reach::nameOf)
        .filter(Loopback::isHost)
        .flatMap(name ->
            name.matches("127[\\d.]+|\\[::1]") ? Stream.of(name) : Stream.of("127.0.0.1", "::1"))
        .map(InetAddress::ofLiteral)
        .anyMatch(allowed ->
            address.getAddress().isAnyLocalAddress() || allowed.equals(address.getAddress()));
  }

  private static String written(String host, int port) {
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
            .toLowerCase(Locale.ROOT)
        + ":"
        + port;
  }

  /** Why a host is refused, for the report. */
  public String refusal(String host, int port) {
    return "the permissions file does not allow "
        + written(host, port)
        + " (network: "
        + this
        + "). Only the person can change that.";
  }

  /** Whether every host and port that an entry matches is allowed. */
  private boolean covers(String entry) {
    String name = nameOf(entry);
    return switch (mode) {
      case OPEN -> true;
      case NONE -> false;
      case LOOPBACK -> Loopback.isHost(name);
      case ALLOWLIST ->
          hosts.stream()
              .anyMatch(allowed -> {
                String pattern = nameOf(allowed);
                String port = allowed.substring(pattern.length());
                return (port.isEmpty() || port.equals(entry.substring(name.length())))
                    && (pattern.startsWith("*.")
                        ? name.endsWith(pattern.substring(1))
                        : name.equals(pattern));
              });
    };
  }

  boolean isWithin(Reach other) {
    return switch (mode) {
      case NONE -> true;
      case OPEN -> other.mode == Mode.OPEN;
      case LOOPBACK -> other.mode == Mode.OPEN || other.mode == Mode.LOOPBACK;
      // Even under an empty list, the servers of programs can be reached.
      case ALLOWLIST -> other.mode != Mode.NONE && hosts.stream().allMatch(other::covers);
    };
  }

  @Override
  public String toString() {
    return wire(mode) + (hosts.isEmpty() ? "" : " of " + String.join(", ", hosts));
  }
}
