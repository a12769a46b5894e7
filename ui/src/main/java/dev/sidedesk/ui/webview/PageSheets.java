package dev.sidedesk.ui.webview;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.page.net.Loaded;
import dev.sidedesk.ui.fx.Fx;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Prepares a style sheet's answer for WebKit, which knows none of WOFF2, {@code
 * prefers-color-scheme} and {@code scrollbar-width}.
 */
final class PageSheets {
  private static final Pattern SCHEME =
      Pattern.compile("(?i)\\(\\s*prefers-color-scheme\\s*:\\s*([a-z-]+)\\s*\\)");

  private static final Pattern NO_SCROLL_BAR =
      Pattern.compile("(?i)(?<=[;{\\s])scrollbar-width\\s*:\\s*none\\s*(!important\\s*)?(?=[;}])");

  private PageSheets() {}

  /**
   * {@code opaque} says that it comes from another origin without CORS: then scripts cannot edit
   * its rules, and no integrity hash guards it.
   */
  static Loaded prepare(Loaded sheet, String address, boolean opaque, WebViewEngine engine)
      throws IOException {
    byte[] bytes;
    try (sheet) {
      bytes = sheet.body().readAllBytes();
    }
    List<String> faces = UserStyle.woff2Faces(new String(bytes, UTF_8), address);
    if (!faces.isEmpty()) Fx.later(() -> engine.addFaces(faces));
    // Latin-1 maps bytes to characters one to one, so whatever the encoding is survives.
    String css = new String(bytes, ISO_8859_1);

    if (opaque)
      bytes =
          SCHEME
              .matcher(
                  NO_SCROLL_BAR
                      .matcher(css)
                      .replaceAll("scrollbar-width:auto;&::-webkit-scrollbar{display:none}"))
              .replaceAll(query ->
                  query.group(1).equalsIgnoreCase(engine.colorScheme())
                      ? "(min-width:0px)"
                      : "(min-width:999999px)")
              .getBytes(ISO_8859_1);
    return new Loaded(
        sheet.status(),
        sheet.headers().newBuilder().removeAll("Content-Length").build(),
        new ByteArrayInputStream(bytes));
  }
}
