package dev.sidedesk.base;

import java.util.Locale;
import java.util.regex.Pattern;

/** Which host names and addresses mean this machine. No name is looked up. */
public final class Loopback {
  private static final String BYTE = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
  private static final Pattern HOST =
      Pattern.compile("(?i)(.*\\.)?localhost|127(\\." + BYTE + "){3}|0\\.0\\.0\\.0|::1?|\\[::1?]");

  private Loopback() {}

  /**
   * Whether a host, without its port, is localhost or below it, in 127.0.0.0/8, or ::1. The
   * unspecified addresses count too: servers print them, and connecting to them reaches loopback.
   */
  public static boolean isHost(String host) {
    return HOST.matcher(host).matches();
  }

  /** Whether a host is localhost or a name below it. */
  public static boolean isName(String host) {
    return isHost(host) && host.toLowerCase(Locale.ROOT).endsWith("localhost");
  }
}
