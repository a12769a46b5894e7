package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithSharedBrowser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What WebView lacks and our scripts supply. Chromium is the control. */
class WebViewShimsTest extends WithSharedBrowser {
  private void script(String path, String source) {
    site.on(path, exchange -> Site.send(exchange, 200, "text/javascript", source.getBytes(UTF_8)));
  }

  @Test
  void aModulesExceptionAfterAnAwaitIsReportedOnce() {
    script("/entry.js", "await 0;\nthrow new Error('in a file')");
    script("/db.js", "await 0; export const db = null.inAnImport");
    script("/user.js", "import './db.js'; ran.push('the importer')");
    script("/early.js", "addEventListener('DOMContentLoaded', () => ran.push('ready')); await 0");
    script("/store.js", "await 0; throw new Error('under an inline')");
    script("/empty.js", ";");
    script("/slower.js", "export default await 'value'");
    script("/slow.js", "export default await 1");
    script("/plain.js", "throw new Error('at once')");
    script("/lazy.js", "await 0; throw new Error('handled')");
    agent
        .open(
            site.html(
                "/",
                """
                <script>ran = []; heard = []; onerror = (text) => { heard.push(text.match(/under an inline|inline|in a file|inAnImport|after an import|at once|handled/)[0]) }</script>
                <script type=module>await 0; throw new Error('inline')</script>
                <script type=module src=entry.js></script><script type=module src=user.js></script><script type=module src=plain.js></script>
                <script type=module>// A comment.
                import one from './slow.js'
                throw new Error('after an import ' + one)</script>
                <script type=module>import './store.js'; ran.push('its importer')</script><script type=module src=early.js></script>
                <script type=module>import './empty.js'; addEventListener('DOMContentLoaded', () => ran.push('ready')); await 0</script>
                <script type=module>import slow from './slower.js'; ran.push(slow)</script>
                <script type=module>await import('./lazy.js').catch(() => ran.push('caught'))</script>\
                """))
        .ok()
        .says("inline", "in a file", "entry.js:2", "inAnImport", "after an import 1", "at once")
        .omits("blob:");
    assertThat(agent.script("[heard.sort(), ran.sort()]"))
        .isEqualTo(
            "[['after an import','at once','in a file','inAnImport','inline','under an inline'],['caught','ready','ready','value']]");
  }

  @Test
  void modulesRunAsWrittenAndAreFetchedOnce() {
    AtomicInteger fetches = new AtomicInteger();
    site.on(
        "/a.js",
        exchange -> {
          fetches.incrementAndGet();
          Site.send(
              exchange,
              200,
              "text/javascript",
              "ran.push('a ' + document.readyState); export const a = 'b'".getBytes(UTF_8));
        });
    script("/c.js", "ran.push('c')");
    String inline =
        "import { a } from 'a'; ran.push(a); addEventListener('DOMContentLoaded', () => ran.push('ready'))";
    String scripts =
        "<script type=\"module\" src=\"a.js\"></script><script type=\"module\" src=\"c.js\" onload=\"ran.push(1)\"></script><script type=\"module\">"
            + inline
            + "</script><script defer=\"\" src=\"c.js\"></script>";
    String page =
        "<script type=importmap>{\"imports\":{\"a\":\"./a.js\"}}</script><script>ran = []</script><p>"
            + scripts;
    for (String policy : List.of("X-None", "Content-Security-Policy")) {
      fetches.set(0);
      agent.tab =
          agent
              .open(site.html("/" + policy, page, policy, "script-src 'self' 'unsafe-inline'"))
              .ok()
              .omits("The page said")
              .get("tab");
      assertThat(agent.script("ran")).isEqualTo("['a interactive','c',1,'b','c','ready']");
      assertThat(agent.act("`script`:`document.querySelector('p').innerHTML`").get("value"))
          .isEqualTo(scripts);
      assertThat(fetches).hasValue(1);
    }
  }

  @Test
  void escapeClosesTheTopmostDialogOrPopover() {
    agent.page(
        """
        <button id=open commandfor=d command=show-modal>Open</button>
        <dialog id=inner>Inner</dialog><dialog id=fixed closedby=none>Fixed</dialog><dialog id=light closedby=any>Light</dialog><div id=manual popover=manual>Manual</div>
        <dialog id=d oncancel="heard.push('cancel'); return !window.refuse" onclose="heard.push('close')"><button id=more popovertarget=p>More</button><div id=p popover>Menu</div><input id=field onkeydown="return false"></dialog>
        <script>heard = []; shown = () => [...document.querySelectorAll('[open], :popover-open')].map(each => each.id).join()</script>\
        """);
    Supplier<String> escape =
        () -> agent.act("`keys`:[`Escape`],`script`:`shown()`").ok().get("value");
    agent.click("css=#open").ok();
    agent.click("css=#more").ok();
    assertThat(escape.get()).isEqualTo("d");
    agent.script("inner.showModal()");
    assertThat(escape.get()).isEqualTo("d");
    agent.click("css=#field").ok();
    assertThat(escape.get()).isEqualTo("d");
    agent.script("more.focus(); refuse = true");
    assertThat(escape.get()).isEqualTo("d");
    agent.script("refuse = false; manual.showPopover()");
    assertThat(escape.get()).isEqualTo("manual");
    TestDesk.until(() -> agent.script("heard").equals("['cancel','cancel','close']"));
    agent.script("manual.hidePopover(); light.showModal()");
    agent.click("5,5").ok();
    assertThat(agent.script("shown()")).isEqualTo("''");
    agent.script("fixed.showModal()");
    assertThat(escape.get()).isEqualTo("fixed");
  }

  @Test
  void permissionRequestsAreDenied() {
    agent.open(site.html("/", "<p>Map")).ok();
    assertThat(
            agent.script(
                """
                const refusal = (name) => new Promise((done) => navigator.geolocation[name](done, (e) => done(e instanceof GeolocationPositionError && e.code === e.PERMISSION_DENIED)));
                await Promise.all([refusal('getCurrentPosition'), refusal('watchPosition'), Notification.requestPermission(), new Promise((done) => Notification.requestPermission(done)), navigator.permissions.query({name: 'geolocation'}).then((status) => status.state)])\
                """))
        .isEqualTo("[true,true,'denied','denied','denied']");
  }

  @Test
  void aFoldersFilesHaveTheirPaths() throws IOException {
    Files.createDirectories(desk.project.resolve("album/2024"));
    desk.write("album/a.txt", "one");
    desk.write("album/2024/a.txt", "three");
    List<String> posted = new CopyOnWriteArrayList<>();
    site.on(
        "/post",
        exchange -> {
          posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Site.text(exchange, 200, "Sent");
        });
    agent
        .open(
            site.html(
                "/",
                """
                <form method=post action=/post enctype=multipart/form-data><input type=file name=f webkitdirectory id=folder onchange=note(this)><button id=send>Send</button></form>
                <button id=ask onclick="pick(true)">Folder</button><button id=several onclick="pick(false)">Files</button>
                <script>note = (input) => seen = [...input.files].map((file) => [file.webkitRelativePath, file.name, file.size].join(' ')).sort().join();
                pick = (folder) => Object.assign(document.createElement('input'), {type: 'file', webkitdirectory: folder, multiple: !folder, onchange() { note(this) }}).click()</script>\
                """))
        .ok();
    Function<String, String> upload =
        into -> agent.act("`upload`:[`album`],`into`:%s,`script`:`seen`", into).ok().get("value");
    assertThat(upload.apply("css=#ask")).isEqualTo("album/2024/a.txt a.txt 5,album/a.txt a.txt 3");
    assertThat(upload.apply("css=#several")).isEqualTo(" a.txt 3, a.txt 5");
    assertThat(upload.apply("css=#folder"))
        .isEqualTo("album/2024/a.txt a.txt 5,album/a.txt a.txt 3");
    agent.script(
        "const body = new FormData(); for (const file of folder.files) body.append('f', file); await fetch('/post', {method: 'POST', body}); 0");
    agent.click("css=#send").ok();
    assertThat(posted)
        .hasSize(2)
        .allSatisfy(body ->
            assertThat(body)
                .contains("filename=\"album/2024/a.txt\"", "filename=\"album/a.txt\"", "three"));
  }

  @Test
  void aDropDownListHasRoomForItsArrow() {
    agent.page(
        """
        <body style="font:14px sans-serif"><select><option>1000</select><select style="padding:8px;border:1px solid #ccc;background:#fff"><option>1000</select><select id=bare style="appearance:none"><option>1000</select>\
        """);
    assertThat(
            agent.script(
                "[...document.querySelectorAll('select')].map((each) => each.offsetWidth - bare.offsetWidth).concat(document.getAnimations().length)"))
        .isEqualTo("[20,36,0,0]");
  }
}
