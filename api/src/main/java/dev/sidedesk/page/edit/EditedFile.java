package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.page.code.Original;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okio.ByteString;

/**
 * A file as it is now.
 *
 * @param name its path for the reply
 * @param changed when it last changed or was deleted, in the system's milliseconds
 * @param text without a byte-order mark or carriage returns; empty for a deleted or binary file
 */
record EditedFile(
    Path path,
    String name,
    long changed,
    boolean exists,
    ByteString bytes,
    String text,
    String version) {
  /** A file's time comes from a clock that may lag by one tick of the kernel's. */
  static final long TICK_MILLIS = 12;

  private static final int MOST_BYTES = 16 << 20;

  enum Kind {
    STYLE("css|scss|sass|less|styl|pcss"),
    COMPONENT("[jt]sx|vue|svelte|astro|mdx"),
    /** Code in a language that a probe or a page can load. */
    CODE("[cm]?[jt]s|py"),
    MEDIA("png|jpe?g|svg|gif|webp|avif|ico|woff2?|ttf|otf|mp[34]|webm|pdf|wasm"),
    PROSE("md|txt|rst"),
    /** Templates, settings, data and other languages. */
    OTHER(".*");

    private final Pattern names;

    Kind(String extensions) {
      names = Pattern.compile("(?is).*(^|\\.)(" + extensions + ")");
    }
  }

  /** It throws for one that is there and cannot be read. */
  static EditedFile read(Path given, Path root) {
    try {
      if (!Files.exists(given)) return of(given, root, deletedAt(given), false, ByteString.EMPTY);
      Path path = given.toRealPath();
      long changed = changedAt(path);
      try (InputStream in = Files.newInputStream(path)) {
        return of(path, root, changed, true, ByteString.of(in.readNBytes(MOST_BYTES)));
      }
    } catch (IOException e) {
      throw missing(given);
    }
  }

  static Failure missing(Path given) {
    return new Failure(
        ErrorCode.NO_FILE,
        "There is no readable file " + given + ". Give the path of a file that you edited.");
  }

  private static EditedFile of(
      Path path, Path root, long changed, boolean exists, ByteString bytes) {
    String text = bytes.indexOf(new byte[1]) >= 0 ? "" : SourceText.plain(bytes.utf8());
    return new EditedFile(
        path,
        (path.startsWith(root) ? root.relativize(path) : path).toString(),
        changed,
        exists,
        bytes,
        text,
        exists ? SourceText.version(text) : "deleted");
  }

  /** The status time, since a copy or a checkout may give a file an old modification time. */
  static long changedAt(Path path) throws IOException {
    return ((FileTime) Files.getAttribute(path, "unix:ctime")).toMillis();
  }

  /**
   * The latest that a missing file can have gone: when the nearest folder above it last changed.
   */
  static long deletedAt(Path path) {
    return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
        .filter(Files::exists)
        .findFirst()
        .map(folder -> folder.toFile().lastModified())
        .orElse(0L);
  }

  /** The file read again if it has changed again, and else this. */
  EditedFile latest(Path root) {
    try {
      return (exists ? changedAt(path) == changed : !Files.exists(path)) ? this : read(path, root);
    } catch (IOException | Failure beingReplaced) {
      return this;
    }
  }

  String baseName() {
    return String.valueOf(path.getFileName());
  }

  Kind kind() {
    return Stream.of(Kind.values())
        .filter(kind -> kind.names.matcher(baseName()).matches())
        .findFirst()
        .orElseThrow();
  }

  boolean is(Kind... kinds) {
    return List.of(kinds).contains(kind());
  }

  /** Whether it is a database or the like, which a program wrote and nobody edited. */
  boolean isData() {
    return !is(Kind.MEDIA)
        && ((text.isEmpty() && bytes.size() > 0)
            || baseName().matches(".*\\.(sqlite3?|db)(-\\w+)?|.*\\.(pid|lock|tsbuildinfo)"));
  }

  /** Whether it is a test or a note about the project, for which no page is reloaded on a guess. */
  boolean isAboutTheApp() {
    return name.matches(
        "(?i)(.*/)?((readme|changelog|license|contributing|agents|claude)(\\.\\w+)?|[^/]*[._](test|spec)\\.\\w+|test_\\w+\\.py)");
  }

  /** Whether an address or a script's name is this file's own. */
  boolean isAt(String address) {
    String tail = Original.tailOf(address);
    return Original.fits(tail.isEmpty() || tail.endsWith("/") ? tail + "index.html" : tail, path);
  }
}
