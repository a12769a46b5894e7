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
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What WebView lacks and our scripts supply. Chromium is the control. */
class WebViewShimsTest extends WithSharedBrowser {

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
