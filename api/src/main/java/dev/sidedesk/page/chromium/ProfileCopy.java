package dev.sidedesk.page.chromium;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Disposable copies of a Chrome profile. The original is only read. */
final class ProfileCopy {
  private static final Logger LOG = LoggerFactory.getLogger(ProfileCopy.class);

  /** What keeps a site signed in. Saved passwords, cards, history and extensions stay behind. */
  private static final List<String> COPIED =
      List.of(
          "Cookies",
          "Cookies-journal",
          "Cookies-wal",
          "Network",
          "Local Storage",
          "IndexedDB",
          "WebStorage");

  private ProfileCopy() {}

  /**
   * Takes a profile's folder, or the folder that holds the default one, and returns a new user data
   * folder.
   */
  static Path make(Path given, Path copies) {
    Path profile = Files.isDirectory(given.resolve("Default")) ? given.resolve("Default") : given;
    if (COPIED.stream().noneMatch(name -> Files.exists(profile.resolve(name)))
        && !Files.exists(profile.resolve("Preferences")))
      throw new Failure(
          ErrorCode.NO_FOLDER,
          given + " is not a Chrome profile. chrome://version shows a profile's path.");
    Path copy = copies.resolve(Text.token());
    try {
      PrivateFiles.folder(copy.resolve("Default"));
      copy(profile.resolveSibling("Local State"), copy.resolve("Local State"));
      for (String name : COPIED) copy(profile.resolve(name), copy.resolve("Default").resolve(name));
      return copy;
    } catch (IOException | UncheckedIOException e) {
      discard(copy);
      throw new Failure(ErrorCode.NOT_SAVED, "The profile could not be copied: " + e.getMessage());
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    if (!Files.exists(from, LinkOption.NOFOLLOW_LINKS)) return;
    try (Stream<Path> all = Files.walk(from)) {
      for (Path each : all.toList()) {
        Path target = to.resolve(from.relativize(each).toString());
        if (Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS)) PrivateFiles.folder(target);
        else if (Files.isRegularFile(each, LinkOption.NOFOLLOW_LINKS)) Files.copy(each, target);
      }
    }
  }

  static void discard(Path folder) {
    try {
      PrivateFiles.deleteTree(folder);
    } catch (IOException | UncheckedIOException e) {
      LOG.warn("Could not remove {}; the next desk will", folder, e);
    }
  }
}
