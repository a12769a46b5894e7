package dev.sidedesk.page.chromium;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.image.Pictures;
import java.awt.image.BufferedImage;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The screen that a page is told it has, and pictures of it. */
final class Device {
  private final PageSession session;
  private final PageTargets targets;
  private final RemoteFrames remoteFrames;
  private final Renderer renderer;
  private final InputDispatcher input;
  private volatile Size size;
  private volatile boolean mobile;
  private volatile double density = 1;

  Device(
      PageSession session,
      PageTargets targets,
      RemoteFrames remoteFrames,
      Renderer renderer,
      InputDispatcher input,
      Size size) {
    this.session = session;
    this.targets = targets;
    this.remoteFrames = remoteFrames;
    this.renderer = renderer;
    this.input = input;
    this.size = size;
  }

  void setDensity(double pixels) {
    if (pixels == density) return;
    density = pixels;
    resize(size);
  }

  ObjectNode metrics() {
    return Json.object()
        .put("width", size.width())
        .put("height", size.height())
        .put("deviceScaleFactor", density)
        // The screencast takes no notice of the factor alone.
        .put("scale", density)
        .put("dontSetVisibleSize", density != 1)
        .put("mobile", mobile)
        .put("screenWidth", mobile ? size.width() : Math.max(1920, size.width()))
        .put("screenHeight", mobile ? size.height() : Math.max(1080, size.height()));
  }

  void resize(Size newSize) {
    size = newSize;
    input.density = density;
    renderer.pendingCommand = session.send("Emulation.setDeviceMetricsOverride", metrics());
    if (density != 1)
      renderer.pendingCommand =
          session.send(
              "Emulation.setVisibleSize",
              Json.object()
                  .put("width", Math.round(size.width() * density))
                  .put("height", Math.round(size.height() * density)));
  }

  void emulate(@Nullable String colorScheme, boolean phone) {
    ObjectNode media = Json.object();
    media
        .putArray("features")
        .addObject()
        .put("name", "prefers-color-scheme")
        .put("value", requireNonNullElse(colorScheme, ""));
    targets.set("Emulation.setEmulatedMedia", media, PageTargets.Scope.FRAMES);
    if (phone != mobile) {
      String version =
          session
              .ask("Browser.getVersion", Json.object(), Answers.BrowserVersion.class)
              .product()
              .replaceFirst(".*/", "");
      targets.set(
          "Emulation.setUserAgentOverride",
          Json.object()
              .put(
                  "userAgent",
                  phone
                      ? "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/"
                          + version
                          + " Mobile Safari/537.36"
                      : ""),
          PageTargets.Scope.FRAMES);
      targets.set(
          "Emulation.setTouchEmulationEnabled",
          Json.object().put("enabled", phone).put("maxTouchPoints", 5),
          PageTargets.Scope.FRAMES);
    }
    mobile = phone;
    resize(size);
  }

  Size size() {
    return size;
  }

  BufferedImage capture() {
    BufferedImage picture = picture(Json.object());
    return density == 1 ? picture : Pictures.toWidth(picture, size.width());
  }

  BufferedImage capture(Box part) {
    ObjectNode params = Json.object().put("captureBeyondViewport", true);
    params
        .putObject("clip")
        .put("x", (int) part.x())
        .put("y", (int) part.y())
        .put("width", Math.ceil(part.width()))
        .put("height", Math.ceil(part.height()))
        .put("scale", 1 / density);
    BufferedImage picture = picture(params);
    remoteFrames.paintInto(picture, part, this::capture);
    return picture;
  }

  byte @Nullable [] captureJpeg() {
    return density == 1 ? screenshot(Json.object().put("format", "jpeg").put("quality", 85)) : null;
  }

  private BufferedImage picture(ObjectNode params) {
    return Pictures.decode(screenshot(params.put("format", "png")));
  }

  private byte[] screenshot(ObjectNode params) {
    remoteFrames.awaitDrawn();
    String data =
        renderer
            .ask(
                "Page.captureScreenshot",
                params.put("optimizeForSpeed", true),
                Answers.Screenshot.class)
            .map(Answers.Screenshot::data)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_PICTURE,
                    "The page is on its way to another document. Wait until it has loaded."));
    return Base64.getDecoder().decode(data);
  }
}
