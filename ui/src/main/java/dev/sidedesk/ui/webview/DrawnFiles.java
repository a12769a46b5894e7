package dev.sidedesk.ui.webview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Json;
import dev.sidedesk.page.net.Loaded;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.List;
import okhttp3.HttpUrl;

/**
 * Shows differences.js the style sheets and SVG files that a frame loads, whose text no script
 * could get otherwise.
 */
record DrawnFiles(WebViewEngine engine, LoadTerms terms) {
  private static final int MOST_BYTES = 2 << 20;

  /** An answer that is still whole, and has been shown if it is such a file. */
  Loaded inspect(Loaded loaded, String accept) throws IOException {
    String type = loaded.header("Content-Type");
    String operation =
        type.startsWith("text/css") && accept.startsWith("text/css")
            ? "noteSheet"
            : type.startsWith("image/svg") && accept.startsWith("image/") ? "noteSvg" : null;
    if (operation == null || loaded.status() != 200) return loaded;
    byte[] start = loaded.body().readNBytes(MOST_BYTES);
    String text = new String(start, UTF_8);
    // A page could spy on our scripts, so they get only a hint of what it may not read itself.
    if (!terms.requester().staysInOrigin(HttpUrl.get(terms.url()))
        && !loaded.header("Access-Control-Allow-Origin").equals("*"))
      text = text.contains("conic-gradient(") ? "conic-gradient(" : "";
    List<HttpUrl> hops = terms.requester().redirects();
    String asked = hops.isEmpty() ? terms.url() : hops.getFirst().toString();
    if (!text.isEmpty())
      engine.holds(terms.frame(), operation, Json.object().put("url", asked).put("text", text));
    return new Loaded(
        loaded.status(),
        loaded.headers(),
        new SequenceInputStream(new ByteArrayInputStream(start), loaded.body()));
  }
}
