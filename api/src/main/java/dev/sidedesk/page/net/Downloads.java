package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One tab's downloads, saved under names that cannot leave their folder or replace a file. */
public final class Downloads {
  private static final Pattern SHOWABLE =
      Pattern.compile(
          "(?i)(|text/(?!csv|calendar|tab-sep).*|image/.*|application/(xhtml\\+xml|xml|json|javascript|[\\w.-]+\\+json)\\b.*|multipart/x-mixed.*)");
  private static final long MOST_BYTES = 4L << 30;
  private static final Pattern ENCODED =
      Pattern.compile("(?i)filename\\*=utf-8''((?:[^;%]|%[\\da-f]{2})+)");
  private static final Pattern PLAIN = Pattern.compile("(?i)filename=(?:\"([^\"]*)\"|([^;]+))");

  private final Traffic traffic;
  private final Traffic.Listener listener;

  Downloads(Traffic traffic, Traffic.Listener listener) {
    this.traffic = traffic;
    this.listener = listener;
  }

  /** Whether the answer to a navigation is saved instead of shown. */
  static boolean isDownload(Loaded loaded) {
    return loaded.status() == 200
        && (loaded.header("Content-Disposition").toLowerCase(Locale.ROOT).startsWith("attachment")
            || !SHOWABLE.matcher(loaded.header("Content-Type")).matches());
  }

  /**
   * Saves what a link with a download attribute names: bytes from the page, or an address. It does
   * not wait.
   */
  public void start(String name, String address, byte @Nullable [] bytes) {
    Exchange exchange =
        traffic.begin("GET", bytes == null ? address : "download:" + name, Map.of(), null, false);
    Thread.startVirtualThread(() -> {
      String problem = "";
      try {
        if (bytes != null) save(name, new ByteArrayInputStream(bytes));
        else fetch(name, exchange);
      } catch (IOException e) {
        problem = "the download failed: " + e.getMessage();
      }
      traffic.end(exchange, problem);
    });
  }

  private void fetch(String name, Exchange exchange) throws IOException {
    traffic.checkOnline();
    HttpUrl url = HttpUrl.parse(exchange.url());
    for (int hops = 0; url != null && hops < 20; hops++) {
      try (Loaded loaded = get(url, exchange)) {
        exchange.answered(loaded);
        if (!loaded.isRedirect()) {
          if (loaded.status() < 400) save(nameOf(loaded, url, name), loaded.body());
          return;
        }
        url = url.resolve(loaded.header("Location"));
      }
    }
    throw new IOException("it redirects without end");
  }

  private Loaded get(HttpUrl url, Exchange exchange) throws IOException {
    Mocks mocks = traffic.mocks();
    Optional<Loaded> mocked =
        mocks.take("GET", url, Map.of()).orElse(_ -> Optional.empty()).await(exchange::isAborted);
    if (mocked.isPresent()) return mocked.get();
    return traffic
        .network()
        .send(
            "GET",
            url,
            mocks.withHeaders(url, Map.of()),
            null,
            traffic.loader().fromTop(Requester.Credentials.INCLUDE).cookies(url, "GET"),
            exchange::onCancel);
  }

  static String nameOf(Loaded loaded, HttpUrl url, String suggested) {
    Matcher encoded = ENCODED.matcher(loaded.header("Content-Disposition"));
    if (encoded.find()) return URLDecoder.decode(encoded.group(1).replace("+", "%2B"), UTF_8);
    Matcher plain = PLAIN.matcher(loaded.header("Content-Disposition"));
    if (plain.find()) return requireNonNullElse(plain.group(1), plain.group(2));
    return suggested.isEmpty() ? url.pathSegments().getLast() : suggested;
  }

  public void save(String wanted, InputStream content) throws IOException {
    Path folder = traffic.network().downloads();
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
    listener.said("download complete: " + file + " (" + Text.count(size, "byte") + ")");
    listener.downloaded(file);
  }
}
