package dev.sidedesk.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.ScreenshotRequest;
import dev.sidedesk.page.chromium.RemotePage;
import dev.sidedesk.page.handler.LazyContent;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.report.Outline;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.page.script.Viewport;
import dev.sidedesk.tab.KeptPictures;
import dev.sidedesk.tab.StepContext;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** A page's screenshots: cropped, tiled and marked. */
record PageScreenshots(Pictures pictures, Frames frames, Traffic traffic) {
  private static final int MOST_TILES = 8;
  private static final int LONGEST_SIDE = 4000;

  private record Mark(String ref, Box box) {}

  private record Marks(List<Mark> marks) {}

  void take(ScreenshotRequest options, KeptPictures kept, boolean mayDiffer, StepContext step) {
    try (LazyContent lazy = new LazyContent(frames, traffic, step)) {
      area(options, step)
          .map(PageScreenshots::tiles)
          .filter(tiles -> !tiles.isEmpty())
          .ifPresent(tiles ->
              lazy.load(
                  new Box(
                      tiles.getFirst().x(),
                      tiles.getFirst().y(),
                      tiles.getFirst().width(),
                      tiles.stream().mapToDouble(Box::height).sum())));
      // What has loaded may have moved or stretched it.
      take(area(options, step), options, kept, mayDiffer, step);
    }
  }

  private void take(
      Optional<Box> area,
      ScreenshotRequest options,
      KeptPictures kept,
      boolean mayDiffer,
      StepContext step) {
    List<Box> tiles = area.map(PageScreenshots::tiles).orElse(List.of());
    // Only elements that an outline has listed have refs.
    if (options.marks()) Outline.of(frames);
    Box viewport =
        area.isPresent() || options.marks() || kept.isAsked()
            ? Viewport.of(frames).visible()
            : new Box(0, 0, 0, 0);
    List<String> paths = new ArrayList<>();
    ArrayNode inline = Json.array();
    String sizes = "";
    List<BufferedImage> images = new ArrayList<>();
    Size size = frames.engine().size();
    byte[] plain =
        area.isEmpty()
                && !options.marks()
                && !kept.isAsked()
                && Math.max(size.width(), size.height()) <= Limits.PICTURE_PIXELS
            ? frames
                .engine()
                .capability(RemotePage.class)
                .flatMap(remote -> Optional.ofNullable(remote.captureJpeg()))
                .orElse(null)
            : null;
    if (plain != null) {
      sizes = size.toString();
      paths.add(pictures.save(step.tabId(), plain).toString());
      if (options.inline()) inline.add(Base64.getEncoder().encodeToString(plain));
    }
    for (Box tile : area.isEmpty() && plain == null ? List.of(viewport) : tiles) {
      step.deadline().check();
      BufferedImage image =
          area.isEmpty() ? frames.engine().capture() : frames.engine().capture(tile, viewport);
      if (options.marks()) mark(image, frames, tile.x() - viewport.x(), tile.y() - viewport.y());
      if (kept.isAsked()) images.add(image);
      if (sizes.isEmpty()) sizes = Pictures.fittedSize(image);
      byte[] jpeg = Pictures.withinLimit(image);
      paths.add(pictures.save(step.tabId(), jpeg).toString());
      if (options.inline()) inline.add(Base64.getEncoder().encodeToString(jpeg));
    }
    if (kept.isAsked())
      kept.apply(joined(images), region -> nameOf(region, area.orElse(viewport)), step.call());
    if (mayDiffer) sayDifferences(options, step.reply());
    step.did(
        "Screenshot of "
            + step.tabId()
            + " ("
            + sizes
            + area.map(whole -> tiling(whole, tiles)).orElse("")
            + "):",
        "Took a screenshot");
    Reply reply = step.reply();
    paths.forEach(reply::say);
    reply.fields().put("path", paths.getFirst());
    if (paths.size() > 1) reply.fields().set("paths", Json.array(paths));
    if (!inline.isEmpty()) reply.fields().set("image", inline.get(0));
    if (inline.size() > 1) reply.fields().set("images", inline);
  }

  private static BufferedImage joined(List<BufferedImage> tiles) {
    BufferedImage whole =
        new BufferedImage(
            tiles.getFirst().getWidth(),
            tiles.stream().mapToInt(BufferedImage::getHeight).sum(),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = whole.createGraphics();
    for (BufferedImage tile : tiles) {
      pen.drawImage(tile, 0, 0, Color.WHITE, null);
      pen.translate(0, tile.getHeight());
    }
    pen.dispose();
    return whole;
  }

  private String nameOf(Rectangle region, Box pictured) {
    return frames
        .ask(
            frames.top(),
            "around",
            Json.object()
                .put("x", pictured.x() + region.x)
                .put("y", pictured.y() + region.y)
                .put("width", region.width)
                .put("height", region.height),
            String.class)
        .ifKnown()
        .map(element -> "in " + element)
        .orElse("");
  }

  private record Differences(List<String> names) {}

  /** Names what WebView draws unlike a browser, before the path that ends the reply. */
  private void sayDifferences(ScreenshotRequest options, Reply reply) {
    List<String> names =
        frames
            .inAll("differences", Json.object().put("whole", options.full()), Differences.class)
            .stream()
            .flatMap(found -> found.value().names().stream())
            .distinct()
            .toList();
    if (!names.isEmpty())
      reply.say(
          "WebView draws these differently: "
              + String.join(", ", names)
              + ". \"engine\": \"chromium\" shows them right.");
  }

  /** The part of the document to take; empty for the viewport. */
  private Optional<Box> area(ScreenshotRequest options, StepContext step) {
    String target = options.selector() != null ? "css=" + options.selector() : options.target();
    if (target == null)
      return options.full() ? Optional.of(Viewport.of(frames).page()) : Optional.empty();
    Targets targets = new Targets(frames);
    Box element = targets.reveal(Targets.patiently(step, () -> targets.find(target, false)));
    return Optional.of(Viewport.of(frames).toPage(element));
  }

  private static List<Box> tiles(Box area) {
    List<Box> tiles = new ArrayList<>();
    double width = Math.min(LONGEST_SIDE, area.width());
    double height = Math.max(Limits.PICTURE_PIXELS, width);
    for (double y = 0; y < area.height() && tiles.size() < MOST_TILES; y += height)
      tiles.add(new Box(area.x(), area.y() + y, width, Math.min(height, area.height() - y)));
    return tiles;
  }

  private static String tiling(Box area, List<Box> tiles) {
    int covered = (int) tiles.stream().mapToDouble(Box::height).sum();
    return tiles.size() == 1
        ? ""
        : "; "
            + tiles.size()
            + " tiles from the top"
            + (covered < (int) area.height()
                ? ", covering the first " + covered + " of " + (int) area.height() + " px"
                : "");
  }

  private static void mark(BufferedImage image, Frames frames, double left, double top) {
    Graphics2D pen = image.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    pen.setFont(new Font(Font.SANS_SERIF, Font.BOLD, 11));
    for (Frames.FromFrame<Marks> said : frames.inAll("marks", Json.object(), Marks.class)) {
      Point origin = frames.toTop(said.frame(), new Point(0, 0), false);
      for (Mark mark : said.value().marks()) {
        Box box = mark.box().moved(origin.x() - left, origin.y() - top);
        if (box.within(image.getWidth(), image.getHeight()).isEmpty()) continue;
        String ref = mark.ref();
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
}
