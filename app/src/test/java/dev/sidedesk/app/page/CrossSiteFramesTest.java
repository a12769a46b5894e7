package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Frames that Chromium runs in other processes than their page. */
class CrossSiteFramesTest extends WithDesk {
  @Override
  protected Agent newAgent() {
    Agent joined = desk.agent();
    joined.engine = "chromium";
    return joined;
  }

  private String third(String path) {
    return "http://third.localhost:" + site.port() + path;
  }

  /** A page that holds another site's frame below the fold, which holds a third site's. */
  private Agent.Got openNested(String inner) {
    site.html("/inner", inner);
    site.html(
        "/middle",
        "<h2>Middle</h2><div style='height:500px'></div><iframe id=inner title=Inner style='width:500px;height:300px' src='%s'></iframe>"
            .formatted(third("/inner")));
    return agent
        .open(
            site.html(
                "/top",
                "<h1>Top</h1><div style='height:1500px'></div><iframe id=middle title=Middle style='width:600px;height:400px;margin-left:90px' src='%s'></iframe>"
                    .formatted(site.otherSite("/middle"))))
        .ok();
  }

  @Test
  void inputAndReportsReachANestedFrame() {
    site.on("/api", exchange -> Site.text(exchange, 500, "no stock"));
    Agent.Got opened =
        openNested(
"""
<p id=out></p><script>const say = text => out.textContent = text; say('isolated ' + (window.early = 1)); console.error('at the start')</script>
<button onclick="say('clicked ' + event.isTrusted)">Press</button>
<input aria-label=Name onkeydown="if (event.key == 'Enter') say('entered ' + value + ' ' + document.hasFocus())">
<select aria-label=Size onchange="say('size ' + value)"><option>S<option>L</select>
<button onclick="say('confirmed ' + confirm('Sure?'))">Ask</button>
<input type=file aria-label=File onchange="files[0].text().then(say)">
<button onclick="fetch('/api').then(r => r.text()).then(say, () => say('no network ' + navigator.onLine))">Fetch</button>
<button onclick="null.x">Throw</button>
<button onclick="say('dark ' + matchMedia('(prefers-color-scheme: dark)').matches)">Scheme</button>
<div><template shadowrootmode=closed><button>Closed</button></template></div>
<span draggable=true>Card</span> <span ondragover='return false' ondrop="say('dropped')">Bin</span>
""")
            .says("Middle", "button \"Press\"", "at the start", "button \"Closed\"")
            .omits("Still under way");
    agent.click(opened.ref("button \"Press\"")).ok().says("clicked true");
    agent
        .act("`into`:%s,`type`:`Ada`,`keys`:[`Enter`]", "textbox \"Name\"")
        .ok()
        .says("entered Ada true");
    agent.act("`into`:%s,`select`:`L`", "combobox \"Size\"").ok().says("size L");
    agent
        .act("`click`:%s,`dialog`:`accept`", "button \"Ask\"")
        .ok()
        .says("Sure?", "confirmed true");
    agent
        .act(
            "`into`:`css=[type=file]`,`upload`:[%s],`wait_for`:`file text`",
            desk.write("a.txt", "file text"))
        .ok();
    agent.click("button \"Fetch\"").ok().says("/api → 500: no stock");
    agent
        .act("`mock`:[{`url`:`/api`,`body`:`from the mock`}],`click`:%s", "button \"Fetch\"")
        .ok()
        .says("from the mock", "Mocked");
    agent.act("`offline`:true,`click`:%s", "button \"Fetch\"").ok().says("no network false");
    assertThat(agent.click("button \"Throw\"").text()).containsOnlyOnce("TypeError");
    agent.act("`color_scheme`:`dark`,`click`:%s", "button \"Scheme\"").ok().says("dark true");
    agent.act("`drag`:`text=Card`,`to`:`text=Bin`").ok().says("dropped");
  }

  @Test
  void picturesChecksAndInspectionSeeANestedFrame() throws IOException {
    openNested(
        "<body style='margin:0;background:rgb(0,128,255)'><button style='color:rgb(1,2,3)'>Buy</button><img src=/missing.png width=20 height=20>");
    BufferedImage whole =
        ImageIO.read(new File(agent.screenshot("`target`:`css=#inner`").ok().get("path")));
    assertThat(new Color(whole.getRGB(250, 200)).getRed()).isLessThan(10);
    agent.act("`inspect`:%s", "button \"Buy\"").ok().says("rgb(1, 2, 3)");
    agent.act("`check`:true").says("missing.png");
  }

  @Test
  void aPointIsTracedThroughFrames() {
    site.html(
        "/inner",
        "<body style='margin:0'><button style='width:99px;height:40px;color:rgb(1,2,3)'>Buy</button>");
    String frame = "<body style='margin:0'><iframe style='border:0;margin:50px' src='%s'></iframe>";
    site.html("/middle", frame.formatted(third("/inner")));
    agent.open(site.html("/top", frame.formatted(site.otherSite("/middle")))).ok();
    agent.act("`inspect`:`120,120`").ok().says("button \"Buy\"", "rgb(1, 2, 3)");
  }

  @Test
  void aFullPictureShowsAFrameThatWasNeverInView() throws IOException {
    site.html("/blue", "<body style='background:rgb(0,128,255)'>");
    agent
        .open(
            site.html(
                "/top",
                "<body style='margin:0'><div style='height:1100px'></div><iframe src='%s'></iframe><iframe hidden src='%1$s'></iframe>"
                    .formatted(site.otherSite("/blue"))))
        .ok();
    BufferedImage whole = ImageIO.read(new File(agent.screenshot("`full`:true").ok().get("path")));
    assertThat(new Color(whole.getRGB(100, 1180)).getRed()).isLessThan(10);
    assertThat(agent.script("scrollY")).isEqualTo("0");
  }

  @Test
  void aFrameIsFollowedFromSiteToSiteAndOutOfThePage() {
    site.html(
        "/frame",
        "<p>At <script>document.write(location.hostname)</script></p><a href='%s'>localhost</a> <a href='%s'>127.0.0.1</a> <a href='%s'>third.localhost</a> <a href=/held>Held</a><iframe srcdoc='<button>Deep</button>'></iframe>"
            .formatted(site.url("/frame"), site.otherSite("/frame"), third("/frame")));
    CountDownLatch released = new CountDownLatch(1);
    site.on(
        "/held",
        exchange -> {
          TestDesk.until(() -> released.getCount() == 0);
          Site.text(exchange, 200, "Released");
        });
    agent
        .open(
            site.html(
                "/top",
                "<button onclick='f.remove()'>Remove</button><iframe id=f height=400 src=/frame></iframe>"))
        .ok();
    for (String host : List.of("127.0.0.1", "third.localhost", "localhost", "third.localhost")) {
      agent
          .click("link \"" + host + "\"")
          .ok()
          .says("At " + host)
          .omits("Still under way", "cannot be read", "request failed");
      agent.click("button \"Deep\"").ok();
    }
    agent.act("`log`:`network`").ok().omits("cancelled", "no answer yet");
    agent.click("link \"Held\"").ok().says("Still under way", "Remove");
    released.countDown();
    agent.act("`wait_for`:`Released`").ok();
    agent.click("button \"Remove\"").ok().omits("Released", "iframe");
  }

  @Test
  void aSandboxedFrameIsDrivenAndReportedFromItsStart() {
    agent
        .open(
            site.html(
                "/top",
"""
<iframe sandbox=allow-scripts height=300 srcdoc="<script>console.error('early')</script><button onclick='textContent=`Done`'>Go</button><iframe srcdoc='<p>Deeper'></iframe>"></iframe>
<iframe sandbox srcdoc='<p>No scripts'></iframe>\
"""))
        .ok()
        .says("early", "Deeper");
    agent.click("button \"Go\"").ok().says("Done");
  }

  @Test
  void aFlowReplaysInANestedFrame() {
    openNested(
        "<input aria-label=Name id=n><button onclick='out.textContent = `Hello ` + n.value'>Greet</button><p id=out role=status>");
    agent.type("textbox \"Name\"", "Ada").ok();
    agent.click("button \"Greet\"").ok().says("Hello Ada");
    agent.call("`action`:`flow`,`save`:`greet`,`tab`:`w1`").ok();
    agent.call("`action`:`flow`,`run`:[`greet`],`engine`:`chromium`").ok();
  }
}
