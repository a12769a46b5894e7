package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.WithSharedBrowser;
import dev.sidedesk.base.Json;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Pictures and checks of more than the viewport shows. */
class LargePageTest extends WithSharedBrowser {
  @Test
  void aWholePicturesLazyPartsAreLoadedFirst() throws IOException {
    site.on(
        "/red.svg",
        exchange ->
            Site.send(
                exchange,
                200,
                "image/svg+xml",
                "<svg xmlns='http://www.w3.org/2000/svg' width='99' height='99'><rect width='99' height='99' fill='red'/></svg>"
                    .getBytes(UTF_8)));
    site.html("/red", "<body bgcolor=red>");
    agent
        .open(
            site.html(
                "/",
                """
                <body style="margin:0;height:5100px"><style>body > * { position:absolute; top:5000px; width:99px; height:99px; border:0 }</style>
                <img loading=lazy src=/red.svg?native style=left:0><img id=i style=left:100px><iframe loading=lazy src=/red style=left:200px></iframe>
                <div style="left:300px;content-visibility:auto"><div style="height:99px;background:red"></div></div>
                <script>new IntersectionObserver(([seen]) => { if (seen.isIntersecting) i.src = '/red.svg?observed' }).observe(i)</script>\
                """))
        .ok();
    Agent.Got shot = agent.screenshot("`full`:true").ok().omits("lacks");
    List<String> tiles = Json.texts(shot.json().path("paths"));
    BufferedImage last = ImageIO.read(Path.of(tiles.getLast()).toFile());
    for (int x = 50; x < 400; x += 100)
      assertThat(new Color(last.getRGB(x, last.getHeight() - 50)).getGreen())
          .as("green at %d", x)
          .isLessThan(60);
    assertThat(agent.script("[scrollY, document.images[0].getAttribute('loading')]"))
        .isEqualTo("[0,'lazy']");
  }

  @Test
  void aPictureSaysWhatItStillLacks() {
    CompletableFuture<Boolean> never = new CompletableFuture<>();
    site.on("/slow.png", _ -> never.join());
    agent.open(site.html("/", "<body style=height:2000px>")).ok();
    agent.script(
        "document.body.innerHTML = '<img loading=lazy src=/slow.png width=9 height=9 style=margin-top:9000px>'");
    agent.screenshot("`selector`:`img`").ok().says("lacks", "/slow.png");
    never.complete(true);
  }

  @Test
  void aLongCheckLetsThePageRunAndSaysWhereItStopped() {
    agent.page(
        """
        <html lang=en><title>Rows</title><body><script>
        document.write('<p><span>Row</span> <b>of</b> <i>words</i>'.repeat(3000) + '<p style="width:40px;overflow:hidden;white-space:nowrap">The last words are cut')</script>\
        """);
    agent.script("rounds = 0; setInterval(() => rounds++, 1); 0");
    Agent.Got checked =
        agent.act("`check`:true,`timeout`:0.2").ok().says("in what was checked", "Time ran out");
    assertThat(checked.get("complete")).isEqualTo("false");
    assertThat(Integer.parseInt(agent.script("rounds"))).isGreaterThan(2);
    Agent.Got whole =
        agent.act("`check`:true,`timeout`:90").ok().says("1 fault at", "The last words are cut");
    assertThat(whole.get("complete")).isEqualTo("true");
  }
}
