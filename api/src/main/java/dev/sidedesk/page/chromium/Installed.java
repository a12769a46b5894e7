package dev.sidedesk.page.chromium;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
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
          "/Applications/Chromium.app/Contents/MacOS/Chromium",
          "~/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "~/Applications/Chromium.app/Contents/MacOS/Chromium");

  private Installed() {}

  public static Optional<Path> find(Map<String, String> env) {
    String chosen = env.getOrDefault("SIDEDESK_CHROMIUM", "");
    return (chosen.isEmpty() ? NAMES.stream() : Stream.of(chosen))
        .map(name -> name.startsWith("~") ? Home.user(env) + name.substring(1) : name)
        .flatMap(name -> Programs.find(name, env, Path.of("/")).stream())
        .min(Comparator.comparing(Installed::isSnap));
  }

  /**
   * Ubuntu's chromium-browser is a short script that starts the snap, and /snap/bin holds links to
   * snap itself.
   */
  static boolean isSnap(Path program) {
    try {
      return program.toRealPath().endsWith("snap")
          || (Files.size(program) < 8192
              && Files.readString(program, ISO_8859_1).contains("/snap/bin/chromium"));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /**
   * The folder itself or, for a snap, which may write neither to a dot-folder nor to the shared
   * /tmp, a stand-in that it can.
   */
  static Path usableFolder(Path folder, Path program, Map<String, String> env) {
    return isSnap(program)
        ? Home.user(env)
            .resolve("snap/chromium/common/sidedesk")
            .resolve(Text.digest(folder.toString()))
        : folder;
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
