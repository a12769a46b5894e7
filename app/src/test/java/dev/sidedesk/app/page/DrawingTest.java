package dev.sidedesk.app.page;

import static dev.sidedesk.app.harness.TestDesk.until;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithSharedBrowser;
import dev.sidedesk.client.Address;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** What both engines must draw alike, judged by a screenshot's pixels. */
class DrawingTest extends WithSharedBrowser {
  private BufferedImage shot() throws IOException {
    return ImageIO.read(new File(agent.screenshot("").ok().get("path")));
  }

  private static long dark(BufferedImage image, int x, int y, int width, int height) {
    return IntStream.of(image.getRGB(x, y, width, height, null, 0, width))
        .filter(rgb -> (rgb >> 8 & 0xFF) < 128)
        .count();
  }

  private static byte[] font(String name) throws IOException {
    return Files.readAllBytes(
        TestDesk.ROOT.resolve(
            "app/src/test/apps/node_modules/@fontsource/"
                + name
                + "/files/"
                + name
                + "-latin-400-normal.woff2"));
  }

  @Test
  void theColourSchemeReachesSheetsAttributesAndScripts() {
    site.on(
        "/far.css",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/css",
                "@media (prefers-color-scheme:dark){#c{width:2px}}@media (prefers-color-scheme:light){#c{width:1px}}"
                    .getBytes(UTF_8)));
    agent
        .open(
            site.html(
                "/",
                "<link rel=stylesheet href="
                    + site.otherSite("/far.css")
                    + "><style>#a,#b{width:1px}@supports (color:red){@media screen and (prefers-color-scheme: dark){#a{width:2px}}}</style><style media='(prefers-color-scheme: dark)'>#b{width:2px}</style><p id=a></p><p id=b></p><p id=c></p><script>light = matchMedia('(prefers-color-scheme: light)'); heard = []; light.addListener(e => heard.push(e.matches))</script>"))
        .ok();
    String state = "[a.offsetWidth, b.offsetWidth, c.offsetWidth, light.matches, heard]";
    assertThat(agent.script(state)).isEqualTo("[1,1,1,true,[]]");
    assertThat(agent.act("`color_scheme`:`dark`").ok().get("engine")).isEqualTo(engine);
    until(() -> agent.script(state).equals("[2,2,2,false,[false]]"));
    agent.act("`go`:`reload`").ok();
    assertThat(agent.script(state)).isEqualTo("[2,2,2,false,[]]");
  }

  @Test
  void woff2LoadsFromAGuardedSheetAndIconsAreLigatures() throws Exception {
    byte[] css =
        "@font-face{font-family:Icons;src:url(icons.woff2) format(\"woff2\")}".getBytes(UTF_8);
    site.on("/f/i.css", exchange -> Site.send(exchange, 200, "text/css", css));
    site.on(
        "/f/icons.woff2",
        exchange -> Site.send(exchange, 200, "font/woff2", font("material-icons")));
    site.on("/hand.woff2", exchange -> Site.send(exchange, 200, "font/woff2", font("caveat")));
    String hash =
        Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-256").digest(css));
    agent
        .open(
            site.html(
                "/",
                "<link rel=stylesheet href=/f/i.css integrity=sha256-"
                    + hash
                    + "><style>@font-face{font-family:Hand;src:url(hand.woff2) format('woff2')}body{margin:0}</style><div style='font:96px/1 Icons;font-feature-settings:\"liga\"'>stop</div><span id=h style='font:40px Hand,monospace'>Hello box</span>"))
        .ok()
        .omits("The page said");
    assertThat(agent.script("(await document.fonts.load('40px Hand')).length")).isEqualTo("1");
    assertThat(Integer.parseInt(agent.script("h.offsetWidth"))).isBetween(110, 135);
    BufferedImage image = shot();
    assertThat(dark(image, 24, 24, 48, 48)).isGreaterThan(2100);
    assertThat(dark(image, 80, 0, 300, 90)).isZero();
    assertThat(dark(image, 0, 96, 140, 50)).isGreaterThan(300);
  }

  @Test
  void arcsEllipsesAndCopiedCanvasesAreDrawn() throws IOException {
    agent.page(
        """
        <body style=margin:0><canvas id=c></canvas><script>g = c.getContext('2d');
        g.beginPath(); g.arc(20, 20, 15, 0, 7); g.closePath(); g.fill();
        g.beginPath(); g.ellipse(70, 20, 20, 10, 0, 0, 7); g.closePath(); g.fill();
        k = document.createElement('canvas'); h = k.getContext('2d'); h.lineWidth = 20; h.moveTo(0, 20);
        for (let i = 0; i < 5000; i++) h.lineTo(40, 20); h.stroke(); g.drawImage(k, 100, 0)</script>\
        """);
    BufferedImage image = shot();
    assertThat(
            List.of(
                dark(image, 0, 0, 40, 40), dark(image, 45, 0, 50, 40), dark(image, 100, 0, 40, 40)))
        .allMatch(count -> count > 550 && count < 900);
  }

  @Test
  void aMaskWorksInARoundedBox() throws IOException {
    agent.page(
        "<body style=margin:0><div style='overflow:hidden;border-radius:9px;position:relative'><div style=\"width:60px;height:60px;background:#000;mask-image:url('data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22 viewBox=%220 0 6 6%22%3E%3Cpath d=%22M2 2h2v2H2z%22/%3E%3C/svg%3E')\"></div></div>");
    assertThat(dark(shot(), 0, 0, 60, 60)).isBetween(350L, 450L);
  }

  @Test
  void weightsAndFamiliesAreABrowsers() {
    agent
        .page("<button id=b>x</button><svg id=s width=2rem height=2rem></svg>")
        .omits("The page said");
    String width =
        "const w = font => { const e = document.body.appendChild(document.createElement('p')); e.style = 'width:fit-content;font:' + font; e.textContent = 'Illegible words'; return e.offsetWidth };";
    assertThat(
            agent.script(
                width
                    + "[...['sans-serif', 'system-ui', 'Arial'].map(f => w('600 30px ' + f) == w('700 30px ' + f) && w('500 30px ' + f) == w('30px ' + f) && w('30px ' + f) < w('600 30px ' + f)), w('30px system-ui') != w('30px serif'), w('30px ' + getComputedStyle(b).fontFamily) != w('30px serif'), s.clientWidth]"))
        .isEqualTo("[true,true,true,true,true,32]");
  }

  @Test
  void webViewDrawsEmojiAndNamesWhatItDrawsDifferently() throws IOException {
    agent.page(
        "<body style=margin:0><div style='font:80px/100px sans-serif'>🚀</div><p style='backdrop-filter:blur(2px);mix-blend-mode:difference;background:radial-gradient(red,blue);transform:perspective(99px) rotateY(9deg)'>Hi</p><input type=checkbox style='position:fixed;top:0;right:0'>");
    var reply = agent.screenshot("");
    if (engine.equals("chromium")) reply.omits("differently");
    else
      reply.says(
          "draws these differently",
          "backdrop-filter",
          "blend modes",
          "elliptical gradients",
          "perspective",
          "accent-color");
    if (engine.equals("webview") && !Address.MAC) {
      assertThat(dark(shot(), 0, 0, 92, 100)).isGreaterThan(600);
      assertThat(dark(shot(), 96, 0, 200, 100)).isZero();
    }
    agent.act("`script`:`document.body.textContent = 'Plain'`").ok();
    agent.screenshot("").omits("differently");
  }
}
