package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import dev.sidedesk.base.Text;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/**
 * Compares WebView's pictures with Chromium's. A drawing looks alike on both, or WebView's
 * screenshot names a difference.
 *
 * <p>{@code -Dpictures.rounds=20} runs more pages of random drawings, from {@code -Dpictures.seed},
 * and also counts the false alarms. Drawings that fail are kept in {@code target/pictures}, with
 * Chromium's on the right.
 */
class SamePictureTest extends WithDesk {
  private static final int SIDE = 128;
  private static final int COLUMNS = 10;
  private static final int TILES = 60;

  /**
   * The most by which a colour's channel may be off. It allows for JPEG and for other ways to blur.
   */
  private static final int CHANNEL_TOLERANCE = 56;

  /**
   * The most pixels of a tile that may have no like pixel next to their place in the other picture.
   */
  private static final int PIXEL_TOLERANCE = 80;

  private record Tile(String html, BufferedImage webView, BufferedImage chromium) {
    boolean differs() {
      return unmatched(webView, chromium) + unmatched(chromium, webView) > 2 * PIXEL_TOLERANCE;
    }
  }

  /**
   * Counts the pixels that are outside the range of those around their place in the other picture.
   * An edge may be smoothed in only one.
   */
  private static int unmatched(BufferedImage one, BufferedImage other) {
    int count = 0;
    int[] around = new int[9];
    for (int y = 1; y < SIDE - 1; y++)
      for (int x = 1; x < SIDE - 1; x++)
        if (!isAmong(one.getRGB(x, y), other.getRGB(x - 1, y - 1, 3, 3, around, 0, 3))) count++;
    return count;
  }

  private static boolean isAmong(int pixel, int[] others) {
    for (int shift = 0; shift < 24; shift += 8) {
      int least = 255;
      int most = 0;
      for (int other : others) {
        least = Math.min(least, other >> shift & 255);
        most = Math.max(most, other >> shift & 255);
      }
      int channel = pixel >> shift & 255;
      if (channel < least - CHANNEL_TOLERANCE || channel > most + CHANNEL_TOLERANCE) return false;
    }
    return true;
  }

  private BufferedImage picture(String engine, String url) throws IOException {
    agent.engine = engine;
    agent.tab = agent.open(url).ok().get("tab");
    return ImageIO.read(new File(agent.screenshot("").ok().get("path")));
  }

  /** Draws up to a page of tiles on both engines, and leaves the agent on WebView's tab. */
  private List<Tile> draw(List<String> drawings) throws IOException {
    String url =
        site.html(
            "/" + Text.token(),
            "<style>html{background:white}body{margin:0}section{float:left;width:80px;height:80px;padding:24px;overflow:hidden;position:relative}div{width:80px;height:80px;box-sizing:border-box;display:flow-root}svg,img,canvas{display:block}</style><body style=width:1280px><section>"
                + String.join("</section><section>", drawings)
                + "</section><script>for (const c of document.querySelectorAll('canvas')) Function('g', c.dataset.draw)(c.getContext('2d'))</script>");
    List<String> earlier = agent.tabs();
    BufferedImage chromium = picture("chromium", url);
    BufferedImage webView = picture("webview", url);
    earlier.forEach(tab -> agent.call("`action`:`close`,`tab`:%s", tab).ok());
    return IntStream.range(0, drawings.size())
        .mapToObj(i -> new Tile(drawings.get(i), cut(webView, i), cut(chromium, i)))
        .toList();
  }

  private static BufferedImage cut(BufferedImage page, int tile) {
    return page.getSubimage(tile % COLUMNS * SIDE, tile / COLUMNS * SIDE, SIDE, SIDE);
  }

  /** The differences that a screenshot names while only this tile shows. */
  private String named(int tile) {
    agent.script(
        "document.querySelectorAll('section').forEach((each, i) => each.style.display = i == "
            + tile
            + " ? '' : 'none')");
    return Pattern.compile("differently: (.*)\\. ")
        .matcher(agent.screenshot("").ok().text())
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse("");
  }

  /** Keeps a tile's two pictures side by side, and describes it. */
  private static String keep(Tile tile, String name) throws IOException {
    BufferedImage both = new BufferedImage(2 * SIDE, SIDE, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = both.createGraphics();
    pen.drawImage(tile.webView(), 0, 0, null);
    pen.drawImage(tile.chromium(), SIDE, 0, null);
    pen.dispose();
    ImageIO.write(both, "png", kept(name + ".png").toFile());
    return name + ": " + tile.html();
  }

  @Test
  void randomDrawingsLookAlikeOrTheDifferenceIsNamed() throws IOException {
    int rounds = Integer.getInteger("pictures.rounds", 1);
    long first = Long.getLong("pictures.seed", 1);
    List<String> unnamed = new ArrayList<>();
    List<String> alarms = new ArrayList<>();
    Map<String, Integer> counts = new TreeMap<>();
    for (long seed = first; seed < first + rounds; seed++) {
      List<Tile> tiles = draw(Stream.generate(new RandomTiles(seed)::next).limit(TILES).toList());
      for (int i = 0; i < TILES; i++) {
        boolean differs = tiles.get(i).differs();
        String names = differs || rounds > 1 ? named(i) : "";
        counts.merge(
            (differs ? "different" : "alike") + (names.isEmpty() ? "" : ", named"),
            1,
            Integer::sum);
        if (differs && names.isEmpty()) unnamed.add(keep(tiles.get(i), seed + "-" + i));
        if (!differs && !names.isEmpty())
          alarms.add(keep(tiles.get(i), seed + "-" + i) + " " + names);
      }
    }
    Files.writeString(kept("counts.txt"), counts + "\n");
    Files.write(kept("unnamed.txt"), unnamed);
    Files.write(kept("false-alarms.txt"), alarms);
    assertThat(unnamed).isEmpty();
  }

  private static Path kept(String name) throws IOException {
    return Files.createDirectories(TestDesk.ROOT.resolve("target/pictures")).resolve(name);
  }

  @Test
  void knownHardCasesLookAlike() throws IOException {
    String half =
        "<i style='position:absolute;width:40px;height:80px;overflow:hidden;transform-origin:100%% 50%%;transform:rotate(%ddeg)'><i style='position:absolute;inset:0;transform-origin:100%% 50%%;transform:rotate(%ddeg);background:%s'></i></i>";
    String wide = "<p style='width:300px;height:80px;margin:0;background:yellow'></p></div>";
    site.on(
        "/far.css",
        exchange ->
            Site.send(exchange, 200, "text/css", ".far{scrollbar-width:none}".getBytes(UTF_8)));
    List<Tile> tiles =
        draw(
            List.of(
                "<div style='position:relative;border-radius:50%;overflow:hidden'>"
                    + half.formatted(180, 0, "green")
                    + half.formatted(0, -90, "green")
                    + half.formatted(90, -126, "orange")
                    + half.formatted(144, -144, "red")
                    + "</div>",
                "<div style='border:9px solid;border-color:#f008 #00f8 green'></div>",
                "<div style='border:6px dashed'></div>",
                "<div style='border:8px dotted'></div>",
                "<div style='width:4000px;background:repeating-linear-gradient(90deg,#000 0 2px,#fff 0 10px)'></div>",
                "<div style='transform:scaleX(-1);box-shadow:inset 9px 0 9px'></div>",
                "<style>@media screen{.bare{scrollbar-width:none}}.bare::-webkit-scrollbar{display:none}</style><div class=bare style=overflow-x:auto>"
                    + wide,
                "<div style='overflow-x:auto;scrollbar-width:none'>" + wide,
                "<link rel=stylesheet href="
                    + site.otherSite("/far.css")
                    + "><div class=far style=overflow-x:auto>"
                    + wide,
                "<select style='width:80px;height:40px;border:0;background:#123;color:#fff'><option>A</select>"));
    for (int i = 0; i < tiles.size(); i++)
      assertThat(tiles.get(i).differs()).as(keep(tiles.get(i), "known-" + i)).isFalse();
  }

  @Test
  void whatLosesContentIsANeedOnlyWhereItShows() {
    String svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='50' height='50'><mask id='m'><path d='%s' fill='#fff'/></mask><rect width='50' height='50' mask='url(#m)'/></svg>";
    String triangle = svg.formatted("M25 2 48 48H2z");
    String file =
        site.on(
            "/logo.svg",
            exchange ->
                Site.send(
                    exchange,
                    200,
                    "image/svg+xml",
                    triangle.getBytes(UTF_8),
                    "Access-Control-Allow-Origin",
                    "*"));
    desk.write("logo.svg", triangle);
    desk.write("menu.css", "nav{color:red;.menu{position:absolute;top:anchor(bottom)}}");
    String link = "<link rel=stylesheet href=menu.css>";
    Map.of(
            triangle,
            "SVG masks",
            "<img src=logo.svg>",
            "SVG masks",
            "<p style='height:50px;background:url(" + file + ")'>",
            "SVG masks",
            "<p popover style='position-area:bottom'>Menu",
            "anchor positioning",
            link + "<nav><p class=menu>Menu",
            "anchor positioning",
            "<svg><circle r=40 stroke=red pathLength=100 stroke-dasharray='83 100'/></svg>",
            "dashes measured by pathLength")
        .forEach((page, need) -> agent.page(page).says("needs " + need));
    agent.tab =
        agent
            .page(
                link
                    + "<p class=menu>Not in the nav</p><p hidden>"
                    + triangle.replace("'m'", "'n'").replace("#m", "#n")
                    + "<img src="
                    + file
                    + "></p>"
                    + svg.formatted("M0 0h50v50H0z")
                    + "<style>.unused{background:conic-gradient(red 9%,blue 0)}.tip{position:absolute}@supports(field-sizing:content){textarea{field-sizing:content}}</style><textarea></textarea>"
                    + "<p style='transform:translateZ(0) rotateY(9deg);mix-blend-mode:multiply;backdrop-filter:blur(2px);background:white'>Flat")
            .omits("needs")
            .get("tab");
    agent.screenshot("").ok().omits("differently");
  }
}
