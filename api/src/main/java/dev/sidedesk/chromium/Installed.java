package dev.sidedesk.chromium;

import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds an installed Chromium or Chrome. */
public final class Installed {
  private static final List<String> NAMES =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome",
          "google-chrome-stable",
          "/opt/google/chrome/chrome",
          "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "/Applications/Chromium.app/Contents/MacOS/Chromium");

  private Installed() {}

  public static Optional<Path> find(Map<String, String> env) {
    String chosen = env.getOrDefault("SIDEDESK_CHROMIUM", "");
    return (chosen.isEmpty() ? NAMES.stream() : Stream.of(chosen))
        .flatMap(name -> Programs.find(name, env, Path.of("/")).stream())
        .findFirst();
  }

  static Path require(Map<String, String> env) {
    String chosen = env.getOrDefault("SIDEDESK_CHROMIUM", "");
    return find(env)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NO_ENGINE,
                chosen.isEmpty()
                    ? "There is no Chromium or Chrome here. Install one (Debian: sudo apt-get install chromium), or set SIDEDESK_CHROMIUM. The engine webview works without."
                    : "SIDEDESK_CHROMIUM is "
                        + Text.quote(chosen, 200)
                        + ", which is not a program. Install Chromium or Chrome and name it there, or unset it."));
  }
}
