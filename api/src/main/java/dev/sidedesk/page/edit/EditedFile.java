package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okio.ByteString;

/**
 * A file as it is now.
 *
 * @param name its path for the reply
 * @param changed when it last changed, in the system's milliseconds
 */
record EditedFile(Path path, String name, long changed, ByteString bytes) {
  /** A file's time comes from a clock that may lag by one tick of the kernel's. */
  static final long TICK_MILLIS = 12;

  private static final int MOST_BYTES = 16 << 20;
  static final String STYLE = "css|scss|sass|less|styl|pcss";
  static final String MODULE = "[cm]?[jt]sx?|vue|svelte|astro|mdx|" + STYLE;
  private static final Pattern SERVER_NAME =
      Pattern.compile("(^|[/.+_-])(server|api|backend|config|route|middleware|proxy)([/._-]|$)");
  private static final Pattern SERVER_CODE =
      Pattern.compile(
          "(from |require\\()['\"](node:|(https?|fs|express|fastify|koa|hono)['\"/])|['\"]use server['\"]");

  static EditedFile read(Path given, Path root) {
    try {
      Path path = given.toRealPath();
      long changed = changedAt(path);
      try (InputStream in = Files.newInputStream(path)) {
        return new EditedFile(
            path,
            (path.startsWith(root) ? root.relativize(path) : path).toString(),
            changed,
            ByteString.of(in.readNBytes(MOST_BYTES)));
      }
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NO_FILE,
          "There is no readable file " + given + ". Give the path of a file that you edited.");
    }
  }

  /** The status time, since a copy or a checkout may give a file an old modification time. */
  static long changedAt(Path path) throws IOException {
    return ((FileTime) Files.getAttribute(path, "unix:ctime")).toMillis();
  }

  /** This, unless it has changed again. */
  EditedFile latest(Path root) {
    try {
      return changedAt(path) == changed ? this : read(path, root);
    } catch (IOException beingReplaced) {
      return this;
    }
  }

  String text() {
    return bytes.utf8();
  }

  String baseName() {
    return String.valueOf(path.getFileName());
  }

  /** Its folder's name and its own, which is as much of its path as every tool's names share. */
  String tail() {
    return path.subpath(Math.max(0, path.getNameCount() - 2), path.getNameCount()).toString();
  }

  boolean isStyle() {
    return baseName().matches("(?i).*\\.(" + STYLE + ")");
  }

  /**
   * Whether a page that used it would have had to load it. A template or a server's code has its
   * effect unseen.
   */
  boolean isForBrowsers() {
    return isStyle()
        || (baseName().matches("(?i).*\\.(" + MODULE + "|png|jpe?g|svg|gif|webp)")
            && !SERVER_NAME.matcher(name).find()
            && !SERVER_CODE.matcher(text()).find());
  }

  /** Whether an address's path is this file's, from a folder that a server may have as its root. */
  boolean isAt(String urlPath, Path project) {
    String wanted =
        urlPath.replaceFirst("^.*/@fs/", "/") + (urlPath.endsWith("/") ? "index.html" : "");
    if (!path.toString().endsWith(wanted)) return false;
    Path root =
        Path.of(path.toString().substring(0, path.toString().length() - wanted.length()) + "/");
    return root.getNameCount() == 0
        || root.equals(project)
        || root.toString().matches(".*/(public|static|www|dist)")
        || Stream.of("package.json", "index.html")
            .anyMatch(marker -> Files.exists(root.resolve(marker)));
  }
}
