package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Sessions as contexts of one browser, and what they keep. */
class ChromiumSessionsTest extends WithDesk {
  /** Stores one of each kind when asked, and shows what it finds. */
  private static final String STORE =
"""
<p id=out></p><script>
const done = request => new Promise(resolve => request.onsuccess = () => resolve(request.result));
const notes = async mode => {
  const opening = indexedDB.open('app', 3);
  opening.onupgradeneeded = () => opening.result.createObjectStore('notes', {keyPath: 'id', autoIncrement: true}).createIndex('by', 'name');
  return (await done(opening)).transaction('notes', mode).objectStore('notes');
};
const file = async () => (await navigator.storage.getDirectory()).getFileHandle('db', {create: true});
async function store(name, extractable = true) {
  document.cookie = 'who=' + name;
  localStorage.who = name + '\\ud800';
  const key = await crypto.subtle.generateKey({name: 'AES-GCM', length: 128}, extractable, ['encrypt']);
  const note = {name, key, when: new Date(5), bytes: new Uint16Array([7, 8]), map: new Map([[1n, [NaN]]]), blob: new Blob(['blob'])};
  note.self = note;
  await done((await notes('readwrite')).put(note));
  await (await caches.open('c')).put('/cached', new Response('cached'));
  const writer = await (await file()).createWritable();
  await writer.write('file');
  await writer.close();
}
(async () => {
  const [note] = await done((await notes()).index('by').getAll());
  const kept = note && [note.name, note.key.algorithm.name, +note.when, note.bytes, note.map.get(1n), await note.blob.text(), note.self === note];
  const cached = await (await caches.match('/cached'))?.text();
  out.textContent = `Found ${document.cookie} ${escape(localStorage.who)} ${kept} ${cached} ${await (await (await file()).getFile()).text()}.`;
})()</script>\
""";

  private static String whole(String name) {
    return "Found who=%1$s %1$s%%uD800 %1$s,AES-GCM,5,7,8,NaN,blob,true cached file."
        .formatted(name);
  }

  private Agent.Got open(Agent by, String session) {
    return by.call(
            "`action`:`open`,`engine`:`chromium`,`session`:%s,`url`:%s,`wait_for`:`Found`,`timeout`:60",
            session, site.url("/"))
        .ok();
  }

  private static long browsers(TestDesk of) {
    return of.desk()
        .children()
        .filter(child -> child.info().command().orElse("").contains("chrom"))
        .count();
  }

  @Test
  void sessionsShareOneBrowserAndKeepTheirOwnStorageThroughAStopAndAKill() throws IOException {
    site.html("/", STORE);
    try (TestDesk own = new TestDesk()) {
      Agent first = own.agent("same");
      for (String name : List.of("ada", "bob"))
        first
            .on(
                open(first, name).says("Found undefined undefined undefined .").get("tab"),
                "`script`:%s",
                "await store('" + name + "')")
            .ok();
      assertThat(browsers(own)).isOne();
      first.call("`action`:`close`,`tab`:`w1`").ok();
      open(first, "ada").says(whole("ada"));
      own.run("serve", "stop");
      Agent second = own.agent("same");
      String tab = open(second, "bob").says(whole("bob")).get("tab");
      second.on(tab, "`script`:`localStorage.who = 'latest'`").ok();
      own.kill();
      Agent third = own.agent("same");
      open(third, "bob").says("Found who=bob latest bob,AES-GCM");
      third.finish();
    }
  }

  @Test
  void aSessionThatStoresWhatCannotBeSavedIsToldAndGetsAProfile() {
    site.html("/", STORE);
    open(agent, "ada");
    agent.script("await store('ada', false)");
    String said = agent.call("`action`:`close`,`tab`:`w1`").ok().text();
    Agent.Got again = open(agent, "ada").says("Found who=ada ada%uD800 undefined cached file.");
    assertThat(said + again.text()).contains("a key that cannot be exported");
    agent.on("w2", "`script`:%s", "await store('ada', false)").ok();
    agent.call("`action`:`close`,`tab`:`w2`").ok();
    open(agent, "ada").says(whole("ada"));
  }

  @Test
  void aSessionHasDownloadsPopupsAndProjectFiles() {
    site.on(
        "/who",
        exchange ->
            Site.text(
                exchange,
                200,
                "Sent " + exchange.getRequestHeaders().getFirst("Cookie"),
                "Access-Control-Allow-Origin",
                "*"));
    site.html(
        "/", "Found <a href=/who download=who.txt>Save</a> <a href=/who target=_blank>Pop</a>");
    open(agent, "ada");

    agent.click("link \"Save\"").ok().says("who.txt");
    agent.click("link \"Pop\"").ok().says("w2");
    agent
        .act(
            "`url`:%s,`wait_for`:`Sent null`",
            desk.write(
                "p.html",
                "<script>fetch('%s').then(r => r.text()).then(text => document.body.append(text))</script><body>"
                    .formatted(site.url("/who"))))
        .ok();
  }
}
