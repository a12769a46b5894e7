package dev.sidedesk.ui.webview;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sidedesk.base.Json;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Loaded;
import dev.sidedesk.page.net.Requester;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.ui.fx.Fx;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Fetches an audio or video file for WebKit's player, as a logged request of the tab that asked.
 */
final class MediaLoad {
  private static final long MOST_BYTES = 256 << 20;
  private static final String PLAYLIST = "#EXTM3U";

  private final Traffic traffic;
  private final CompletableFuture<Path> result;

  private MediaLoad(Traffic traffic, CompletableFuture<Path> result) {
    this.traffic = traffic;
    this.result = result;
  }

  /** WebKit does not say whose player it is, and no page may be asked from inside its call. */
  static CompletableFuture<Path> start(String url) {
    CompletableFuture<Path> result = new CompletableFuture<>();
    Optional<WebViewEngine> likeliest = WebViews.lastActive();
    Fx.later(() -> {
      Optional<WebViewEngine> asker =
          Stream.concat(likeliest.stream(), WebViews.all().stream())
              .filter(engine -> engine.holdsInAnyFrame("hasMedia", Json.object().put("url", url)))
              .findFirst();
      asker
          .or(() -> likeliest)
          .ifPresentOrElse(
              engine ->
                  Thread.startVirtualThread(() ->
                      new MediaLoad(engine.traffic(), result)
                          .fetch(
                              url,
                              engine
                                  .traffic()
                                  .loader()
                                  .fromTop(
                                      asker.isPresent()
                                          ? Requester.Credentials.INCLUDE
                                          : Requester.Credentials.OMIT))),
              () -> result.cancel(false));
    });
    return result;
  }

  /** Cookies go only where the tab is certain. */
  private void fetch(String url, Requester requester) {
    Exchange exchange = traffic.begin("GET", url, Map.of("Accept", "*/*"), null, false);
    var _ =
        result.whenComplete((_, _) -> {
          if (result.isCancelled()) exchange.cancel();
        });
    String problem = "";
    HttpUrl next = null;
    try (Loaded loaded = traffic.loader().send(exchange, null, requester)) {
      if (loaded.isRedirect() && requester.redirects().size() < 10)
        next = HttpUrl.get(url).resolve(loaded.header("Location"));
      else if (loaded.status() == 200) save(loaded.body());
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
    }
    traffic.end(exchange, problem);
    if (next != null) fetch(next.toString(), requester.redirectedFrom(HttpUrl.get(url)));
    else result.completeExceptionally(new IOException(problem));
  }

  private void save(InputStream body) throws IOException {
    Path copy = Files.createTempFile("sidedesk-media", "");
    boolean given = false;
    try {
      try (OutputStream out = Files.newOutputStream(copy)) {
        for (byte[] piece = body.readNBytes(PageLoad.CHUNK);
            piece.length > 0;
            piece = body.readNBytes(PageLoad.CHUNK)) {
          // The player would fetch a playlist's parts itself.
          if (Files.size(copy) > MOST_BYTES
              || (Files.size(copy) == 0 && new String(piece, ISO_8859_1).contains(PLAYLIST)))
            throw new IOException(
                "WebView plays no streams, and files of up to 256 MB. \"engine\": \"chromium\" does.");
          out.write(piece);
        }
      }
      given = result.complete(copy);
    } finally {
      if (!given) Files.delete(copy);
    }
  }
}
