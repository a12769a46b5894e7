package dev.sidedesk.ui.webview;

import atlantafx.base.theme.PrimerLight;
import com.sun.webkit.WebPage;
import com.sun.webkit.graphics.WCGraphicsManager;
import com.sun.webkit.graphics.WCPageBackBuffer;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.ui.fx.Pixels;
import java.awt.image.BufferedImage;
import java.lang.ref.SoftReference;
import java.util.Base64;
import java.util.List;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.WritableImage;
import javafx.scene.transform.Scale;
import javafx.scene.web.WebView;
import org.jspecify.annotations.Nullable;

/**
 * Takes pictures of a view, showing or not. WebView borrows its form controls and scroll bars from
 * JavaFX, which draws them only in a scene, in that scene's theme, and only on the screen's own
 * kind of picture. FX thread only.
 */
final class Screenshots {
  private static final String LIGHT = new PrimerLight().getUserAgentStylesheetBSS();

  /** Has WebKit draw controls itself, for a picture that JavaFX's would be missing from. */
  private static final String PLAIN =
      """
      input:not([type=checkbox], [type=radio], [type=range]), button, select, textarea, progress, meter { appearance: none }
      input[type=range]::-webkit-slider-runnable-track { background: #d0d7de }
      :is(TICKS) { appearance: none; width: 16px; height: 16px; box-sizing: border-box; border: 1px solid #767676; border-radius: 3px; background: white }
      :is(TICKS)[type=radio] { border-radius: 50% }
      :is(TICKS):checked { background: #0969da; box-shadow: inset 0 0 0 2px white }
      """;

  /**
   * What the last screenshot was drawn on. A new one each time would set off a collection each
   * time.
   */
  private static SoftReference<WritableImage> canvas = new SoftReference<>(null);

  private static @Nullable Screenshots lastDrawn;

  private final WebView view;
  private final WebPage page;

  /** The scene, in no window, that holds the view for pictures while it is not showing. */
  private @Nullable Scene wings;

  private final UserStyle style;

  Screenshots(WebView view, WebPage page, UserStyle style) {
    this.style = style;
    this.view = view;
    this.page = page;
    // A page's text is black whatever the window's theme, so its controls stay light.
    view.getStyleClass().add("root");
    view.getStylesheets().add(LIGHT);
    // Its back buffer may have been dropped meanwhile.
    view.sceneProperty().addListener(_ -> Internals.invoke(page, "repaintAll"));
  }

  WritableImage draw(double scale, @Nullable WritableImage into) {
    if (view.getScene() == null) {
      if (wings == null) {
        wings = new Scene(new Group());
        wings.setUserAgentStylesheet(LIGHT);
      }
      ((Group) wings.getRoot()).getChildren().setAll(view);
    }
    if (lastDrawn != null && !lastDrawn.equals(this)) lastDrawn.dropBackBuffer();
    lastDrawn = this;
    page.updateRendering();
    page.forceRepaint();
    SnapshotParameters scaled = new SnapshotParameters();
    scaled.setTransform(new Scale(scale, scale));
    return view.snapshot(scaled, into);
  }

  /** Frees the pixels that a page in no window would keep from its last picture. */
  private void dropBackBuffer() {
    if (wings == null || !wings.equals(view.getScene())) return;
    WCPageBackBuffer empty = WCGraphicsManager.getGraphicsManager().createPageBackBuffer();
    empty.ref();
    ((WCPageBackBuffer) Internals.field(page, "backbuffer")).deref();
    Internals.set(WebPage.class, page, "backbuffer", empty);
  }

  BufferedImage viewport(Size size) {
    WritableImage last = canvas.get();
    WritableImage drawn =
        draw(
            1,
            last != null && last.getWidth() == size.width() && last.getHeight() == size.height()
                ? last
                : null);
    canvas = new SoftReference<>(drawn);
    return Pixels.of(drawn);
  }

  /** A part of the document as a PNG. {@code ticks} are the selectors of its native tick boxes. */
  byte[] part(Box part, List<String> ticks, Inspector inspector) {
    style.apply(PLAIN.replace("TICKS", String.join(",", ticks)));
    try {
      String data =
          inspector
              .send(
                  "Page.snapshotRect",
                  Json.object()
                      .put("x", (int) part.x())
                      .put("y", (int) part.y())
                      .put("width", (int) Math.ceil(part.width()))
                      .put("height", (int) Math.ceil(part.height()))
                      .put("coordinateSystem", "Page"))
              .path("dataURL")
              .asText();
      return Base64.getMimeDecoder().decode(data.substring(data.indexOf(',') + 1));
    } finally {
      style.apply("");
    }
  }

  void close() {
    if (equals(lastDrawn)) lastDrawn = null;
    if (wings != null) wings.setRoot(new Group());
  }
}
