package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Saves downloads under names that cannot leave their folder or replace a file. */
final class Downloads {
  private Downloads() {}

  private static final long MOST_BYTES = 4L << 30;
  private static final Pattern ENCODED =
      Pattern.compile("(?i)filename\\*=utf-8''((?:[^;%]|%[\\da-f]{2})+)");
  private static final Pattern PLAIN = Pattern.compile("(?i)filename=(?:\"([^\"]*)\"|([^;]+))");

  static String nameOf(Loaded loaded, HttpUrl url, String suggested) {
    Matcher encoded = ENCODED.matcher(loaded.header("Content-Disposition"));
    if (encoded.find()) return URLDecoder.decode(encoded.group(1).replace("+", "%2B"), UTF_8);
    Matcher plain = PLAIN.matcher(loaded.header("Content-Disposition"));
    if (plain.find()) return requireNonNullElse(plain.group(1), plain.group(2));
    return suggested.isEmpty() ? url.pathSegments().getLast() : suggested;
  }

  record Saved(Path file, long size) {
    String sentence() {
      return "download complete: " + file + " (" + Text.count(size, "byte") + ")";
    }
  }

  static Saved save(Path folder, String wanted, InputStream content) throws IOException {
    String safe = Text.line(wanted, 80).replaceAll("[/\\\\:]", "_").replaceFirst("^\\.+", "");
    String name = safe.isEmpty() ? "download" : safe;
    PrivateFiles.folder(folder);
    Path file = folder.resolve(name);
    for (int copy = 2; !file.toFile().createNewFile(); copy++)
      file = folder.resolve(name.replaceFirst("(\\.[^.]*)?$", "-" + copy + "$1"));
    long size = 0;
    try (content;
        OutputStream out = Files.newOutputStream(file)) {
      byte[] buffer = new byte[65_536];
      for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
        size += count;
        if (size > MOST_BYTES) throw new IOException("the download is larger than 4 GB");
        out.write(buffer, 0, count);
      }
    } catch (IOException e) {
      Files.delete(file);
      throw e;
    }
    return new Saved(file, size);
  }
}
