package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sidedesk.image.JpegEncoder;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.store.PrivateFiles;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Screenshots: cropped, tiled, marked and scaled to the limit, as JPEG files. */
public final class Pictures {
  private static final int MOST_TILES = 8;

  private final Path folder;
  private final AtomicLong last = new AtomicLong();

  public Pictures(Path folder) {
    this.folder = folder;
  }

  void take(Action.Screenshot action, PageTab tab, Frames frames, Call call) {
    String target = action.selector() != null ? "css=" + action.selector() : action.target();
    Targets targets = new Targets(frames);
    Box element =
        target == null
            ? null
            : targets.reveal(Targets.patiently(call, () -> targets.find(target, false)));
    JsonNode view = frames.inTop("viewport", Json.object());
    Box viewport = Box.of(view);
    Box area =
        element != null
            ? element.moved(viewport.x(), viewport.y())
            : action.full()
                ? new Box(
                    0,
                    0,
                    Math.max(viewport.width(), view.path("pageWidth").asDouble()),
                    Math.max(viewport.height(), view.path("pageHeight").asDouble()))
                : null;
    List<Box> tiles = new ArrayList<>();
    double tall = area == null ? 0 : Math.max(Limits.PICTURE_PIXELS, Math.min(4000, area.width()));
    for (double y = 0; area != null && y < area.height() && tiles.size() < MOST_TILES; y += tall)
      tiles.add(
          new Box(
              area.x(),
              area.y() + y,
              Math.min(4000, area.width()),
              Math.min(tall, area.height() - y)));
    if (action.marks()) tab.outline();
    List<String> paths = new ArrayList<>();
    ArrayNode inline = Json.array();
    String sizes = "";
    for (Box tile : area == null ? List.of(viewport) : tiles) {
      call.check();
      BufferedImage image =
          area == null ? frames.engine().capture() : capture(frames, tile, viewport);
      if (action.marks()) mark(image, frames, tile.x() - viewport.x(), tile.y() - viewport.y());
      if (sizes.isEmpty()) sizes = fittedSize(image);
      byte[] jpeg = withinLimit(image);
      paths.add(save(tab.id(), jpeg).toString());
      if (action.inline()) inline.add(Base64.getEncoder().encodeToString(jpeg));
    }
    String tiling =
        area == null || paths.size() == 1
            ? ""
            : "; "
                + paths.size()
                + " tiles from the top"
                + (tiles.size() * tall < area.height()
                    ? ", covering the first "
                        + (int) (tiles.size() * tall)
                        + " of "
                        + (int) area.height()
                        + " px"
                    : "");
    tab.did(
        call,
        "Screenshot of " + tab.id() + " (" + sizes + tiling + "):",
        "Took a screenshot",
        null);
    paths.forEach(call.reply()::say);
    call.reply().fields().put("path", paths.getFirst());
    if (paths.size() > 1) call.reply().fields().set("paths", Json.array(paths));
    if (!inline.isEmpty()) call.reply().fields().set("image", inline.get(0));
    if (inline.size() > 1) call.reply().fields().set("images", inline);
  }

  /** Answers a screenshot with a picture that has no document behind it. */
  public void give(BufferedImage image, Tab tab, boolean inline, Call call) {
    byte[] jpeg = withinLimit(image);
    String path = save(tab.id(), jpeg).toString();
    tab.did(
        call,
        "Screenshot of " + tab.id() + " (" + fittedSize(image) + "):",
        "Took a screenshot",
        null);
    call.reply().say(path).fields().put("path", path);
    if (inline) call.reply().fields().put("image", Base64.getEncoder().encodeToString(jpeg));
  }

  /** Reads the picture that an engine drew, or says that it drew none. */
  public static BufferedImage decode(byte[] bytes) {
    try {
      if (ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)))
          instanceof BufferedImage image) return image;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    throw new Failure(
        ErrorCode.NO_PICTURE,
        "The engine could not draw that. Wait until the page has loaded, or scroll to the part and take a plain screenshot.");
  }

  /** A part of the document: cut from the viewport if it is all in view, which is faster. */
  static BufferedImage capture(Frames frames, Box part, Box viewport) {
    Box inView =
        part.moved(-viewport.x(), -viewport.y()).within(viewport.width(), viewport.height());
    // A phone shows a page that is too wide for it at another scale, or only in part.
    if (viewport.width() != frames.engine().size().width()
        || inView.isEmpty()
        || inView.width() < part.width() - 1
        || inView.height() < part.height() - 1) return frames.engine().capture(part);
    BufferedImage whole = frames.engine().capture();
    Box cut = inView.within(whole.getWidth(), whole.getHeight());
    return whole.getSubimage((int) cut.x(), (int) cut.y(), (int) cut.width(), (int) cut.height());
  }

  private static void mark(BufferedImage image, Frames frames, double left, double top) {
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setFont(new Font(Font.SANS_SERIF, Font.BOLD, 11));
    for (Frames.Said said : frames.inAll("marks", Json.object())) {
      Point origin = frames.toTop(said.frame(), new Point(0, 0), false);
      for (JsonNode mark : said.value()) {
        Box box = Box.of(mark).moved(origin.x() - left, origin.y() - top);
        if (box.within(image.getWidth(), image.getHeight()).isEmpty()) continue;
        String ref = mark.path("ref").asText();
        int labelTop = (int) Math.max(0, box.y() - 13);
        pen.setColor(new Color(0xD6146E));
        pen.drawRect((int) box.x(), (int) box.y(), (int) box.width(), (int) box.height());
        pen.fillRect((int) box.x(), labelTop, pen.getFontMetrics().stringWidth(ref) + 6, 13);
        pen.setColor(Color.WHITE);
        pen.drawString(ref, (int) box.x() + 3, labelTop + 11);
      }
    }
    pen.dispose();
  }

  static BufferedImage scaled(BufferedImage image, double scale) {
    if (scale >= 1 && image.getType() == BufferedImage.TYPE_INT_RGB) return image;
    BufferedImage result =
        new BufferedImage(
            side(image.getWidth(), scale),
            side(image.getHeight(), scale),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = result.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.drawImage(image, 0, 0, result.getWidth(), result.getHeight(), Color.WHITE, null);
    pen.dispose();
    return result;
  }

  /** The picture as a JPEG, scaled down to the limit if need be. */
  public static byte[] withinLimit(BufferedImage image) {
    return JpegEncoder.encode(scaled(image, fit(image)));
  }

  private static double fit(BufferedImage image) {
    return Math.min(
        1, (double) Limits.PICTURE_PIXELS / Math.max(image.getWidth(), image.getHeight()));
  }

  private static String fittedSize(BufferedImage image) {
    double scale = fit(image);
    return side(image.getWidth(), scale)
        + "x"
        + side(image.getHeight(), scale)
        + (scale < 1 ? ", scaled to " + Math.round(scale * 100) + "%" : "");
  }

  private static int side(int pixels, double scale) {
    return (int) Math.max(1, pixels * scale);
  }

  private Path save(String tab, byte[] jpeg) {
    Path file =
        folder.resolve(
            last.updateAndGet(before -> Math.max(before + 1, System.currentTimeMillis()))
                + "-"
                + tab
                + ".jpg");
    try {
      PrivateFiles.write(file, jpeg, false);
      try (Stream<Path> all = Files.list(folder)) {
        for (Path old :
            all.filter(each -> each.getFileName().toString().matches("\\d+-\\w+\\.jpg"))
                .sorted(Comparator.reverseOrder())
                .skip(Limits.SCREENSHOTS_KEPT)
                .toList()) Files.deleteIfExists(old);
      }
      return file;
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_SAVED, "The screenshot could not be saved in " + folder + ": " + e);
    }
  }
}
