package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Habits of older applications and of diagrams, which must not mislead the driver. */
class OldStyleAppTest extends WithSharedBrowser {
  @Test
  void thePagesOwnGlobalFunctionsAreNeverCalledInPlaceOfTheBrowsers() {
    agent
        .page(
            "<input aria-label=Name value=old><div style='height:3000px'></div><button onclick=\"textContent = 'Sent'\">Send</button><script>called = [];"
                + Stream.of(
                        "focus", "getSelection", "scrollBy", "scrollTo", "dispatchEvent", "atob")
                    .map(name -> "function " + name + "() { called.push('" + name + "') }")
                    .collect(Collectors.joining())
                + "</script>")
        .ok();
    agent.type("textbox \"Name\"", "Ada").ok();
    agent.click("button \"Send\"").ok().says("Sent");
    agent.screenshot("`full`:true").ok();
    agent.act("`check`:true").ok();
    assertThat(agent.script("called")).isEqualTo("[]");
  }

  @Test
  void aCaptionLetsAClickThroughToItsShapeButAnInertTextDoesNot() {
    agent
        .page(
            "<svg width=300 height=50><g><rect width=120 height=30 onclick=\"said.textContent = 'Opened'\"/><g><text x=20 y=20 style='pointer-events:none'>timestamp</text></g></g></svg><p id=said></p><main><div><div style='pointer-events:none'>Save</div></div></main>")
        .ok();
    agent.click("text=timestamp").ok().says("Opened");
    agent.click("text=Save").failed("covered");
  }

  @Test
  void aScriptIsNamedByItsQueryAndARequestsPasswordIsMasked() {
    site.on(
        "/assets",
        exchange ->
            Site.send(
                exchange,
                200,
                "text/javascript",
                "\n\nfunction fail() { null.x }".getBytes(UTF_8)));
    site.on("/missing", exchange -> Site.text(exchange, 404, "none"));
    agent
        .open(
            site.html(
                "/page",
                "<script src=/assets?file=lib.js></script><button onclick=\"const x = new XMLHttpRequest(); x.open('GET', '/missing', true, 'ada', 'hunter' + 2); x.send(); fail()\">Go</button>"))
        .ok();
    agent.click("button \"Go\"").ok().says("/assets?file=lib.js:3", "404").omits("hunter2");
    agent.act("`log`:`network`").omits("hunter2");
  }
}
