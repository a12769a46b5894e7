package dev.sidedesk.app.page.differential;

import static dev.sidedesk.app.page.differential.EchoServer.url;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.base.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Small pages that are written out, for what the generator does not reach. */
class SamePagesTest extends OnEachEngine {
  private static String otherPort() {
    return server.origin(Cases.HOSTS.getFirst(), 1);
  }

  private static String otherSite() {
    return server.origin(Cases.HOSTS.getLast(), 0);
  }

  private static String page(String address, String html) {
    return url(address, "body", html);
  }

  @Test
  void cookiesAreKeptAndDroppedAlike() {
    List<String> given =
        List.of(
            "a=" + "x".repeat(5000),
            "a=" + "x".repeat(4095),
            "a=1; Domain=" + home().substring(7),
            "a=1; Domain=shop.localhost",
            "a=1; Domain=.APP.shop.localhost",
            "a=1; Domain=localhost",
            "a=1; Domain=api.shop.localhost",
            "a=1; Domain=.",
            "a=1; Domain=shop.localhost; Domain=",
            "__Host-a=1; Secure",
            "__host-a=1; Secure; Path=/; Domain=shop.localhost",
            "__Secure-a=1",
            "__SECURE-a=1; Secure",
            "__Http-a=1; Secure",
            "__Http-a=1; Secure; HttpOnly",
            "=__Host-a",
            "a=1; Partitioned",
            "a=1; Partitioned; Secure",
            "a=1; SameSite=None",
            "a=1; SameSite=odd",
            "name=José",
            "名=値",
            "bare",
            "=bare",
            "=a=b",
            "=",
            "a=",
            " a b = c d ",
            "a=\"b;c\"",
            "a=b\tc",
            "a=b\u0001c",
            "a=b\0c",
            "a=b\rc",
            "a=1; Max-Age=0",
            "a=1; Max-Age=-5",
            "a=1; Max-Age=99999999999999999999",
            "a=1; Max-Age=1x; Expires=1 Jan 2001 0:0:0",
            "a=1; Max-Age=50; Expires=1 Jan 2001 0:0:0",
            "a=1; Expires=Thursday, 01-Jan-70 00:00:01 GMT",
            "a=1; Expires=31 Feb 2001 0:0:0",
            "a=1; Expires=1 Jan 1500 0:0:0",
            "a=1; Expires=0",
            "a=1; Path=/" + "p".repeat(1100),
            "a=1; Path=relative",
            "a=1; HttpOnly");
    Map<String, String> seen =
        agreed(agent ->
            evaluate(
                agent,
"""
const seen = {};
for (const [i, cookie] of %s.entries()) {
  const name = cookie.slice(0, 60) + ' ' + cookie.length;
  const set = await fetch(`/h${i}/set?h=` + encodeURIComponent('Set-Cookie: ' + cookie)).then(() => '', () => 'failed ');
  await fetch(`/h${i}/get?id=` + encodeURIComponent(name));
  const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), {src: `/s${i}/page`}));
  await new Promise(loaded => frame.onload = loaded);
  frame.contentDocument.cookie = cookie;
  seen[name] = set + frame.contentDocument.cookie;
  frame.remove();
}
await fetch('/latin/set?latin1=' + encodeURIComponent('Set-Cookie: name=José'));
await fetch('/latin/get?id=latin1', {headers: {'x-custom': 'é'}});
seen.header = (await fetch('/?h=X-Name: José&latin1=X-Other: José')).headers.entries().filter(([name]) => name.startsWith('x-')).toArray();
seen\
"""
                    .formatted(Json.array(given))));
    assertThat(seen.get("name=José 9")).startsWith("name=José").contains("cookie: name=Jos");
    assertThat(seen.get("a=1; Partitioned 16")).doesNotContain("a=1");
  }

  @Test
  void clearSiteDataEmptiesCookiesAndStorage() {
    Map<String, String> seen =
        agreed(agent -> {
          go(agent, Cases.signIn(server.origin(Cases.HOSTS.get(1), 0)));
          go(agent, Cases.signIn(otherSite()));
          evaluate(agent, "localStorage.a = 1");
          go(agent, Cases.signIn(home()));
          ObjectNode all =
              (ObjectNode)
                  evaluate(
                      agent,
"""
const state = () => [document.cookie, localStorage.length, sessionStorage.length].join();
const clear = async (what, credentials) => { await fetch('/?h=Clear-Site-Data: ' + what, {credentials}); return state(); };
localStorage.a = sessionStorage.a = 1;
({anonymous: await clear('"*"', 'omit'), unquoted: await clear('cookies'), storage: await clear('"storage"'), cookies: await clear('"cache", "cookies"')})\
""");
          go(agent, url(server.origin(Cases.HOSTS.get(1), 0), "id", "sibling"));
          go(
              agent,
              url(
                  otherSite(),
                  "id",
                  "other",
                  "h",
                  "Clear-Site-Data: \"storage\"",
                  "body",
                  "<script>found = localStorage.length</script>"));
          return all.set("other", evaluate(agent, "found"));
        });
    assertThat(seen.get("anonymous")).contains("strict=1");
    assertThat(seen.get("cookies")).startsWith(",0");
    assertThat(seen.get("other")).startsWith("0").contains("strict=1");
  }

  @Test
  void credentialsFollowEachRequestsOwnTerms() {
    Map<String, String> seen =
        agreed(agent -> {
          go(agent, Cases.signIn(home()));
          server.bodies.put("/outer.js", "import './inner.js?id=imported&cors=credentials'");
          server.bodies.put(
              "/strict.js",
              "// A comment\n'use strict';\nfetch('/?id=strict', {credentials: 'omit'}).then(() => postMessage((function () { return typeof this; })() + new Error().stack.match(/:\\d+:/)));");
          server.bodies.put(
              "/module.js",
              "await fetch('"
                  + otherPort()
                  + "/?id=module&cors=credentials', {credentials: 'include', method: 'POST', body: new Blob(['b'])}); postMessage(import.meta.url.split('/').pop());");
          go(
              agent,
              page(
                  home(),
                  "<script src=/blocks.js></script><script type=module referrerpolicy=no-referrer crossorigin=use-credentials src='%1$s/outer.js?id=markup&amp;cors=credentials'></script><script crossorigin src='%1$s/plain.js?id=anonymous&cors=*'></script><style>@font-face { font-family: F; src: url(%1$s/?id=font&cors=*) }</style><p style='font-family: F'>x"
                      .formatted(otherPort())));
          return evaluate(
              agent,
"""
const api = '%s/?cors=credentials&id=';
const answer = (...args) => new Promise(resolve => new Worker(...args).onmessage = ({data}) => resolve(data));
await fetch(api + 'refused', {method: 'DELETE'}).catch(() => {});
await fetch(api + 'refused', {credentials: 'include'});

const blob = new Blob([`fetch('${api}blob', {credentials: 'include'}).then(() => postMessage('sent'))`]);
await document.fonts.ready;
({strict: await answer('/strict.js'), module: await answer('/module.js', {type: 'module'}), blob: await answer(URL.createObjectURL(blob))})\
"""
                  .formatted(otherPort()));
        });
    for (String id : List.of("refused", "markup", "imported", "module", "blob"))
      assertThat(seen.get(id)).as(id).contains("strict=1");
    for (String id : List.of("anonymous", "strict", "font"))
      assertThat(seen.get(id)).as(id).contains("GET").doesNotContain("strict=1");
  }

  @Test
  void aNavigationKeepsItsInitiator() {
    Map<String, String> seen =
        agreed(agent -> {
          go(agent, Cases.signIn(home()));
          go(agent, url(home(), "id", "entered"));
          go(
              agent,
              page(
                  otherSite(),
                  "<meta name=referrer content=no-referrer><a href='%1$s/?id=link'>Link</a> <a target=_blank href='%1$s/?id=popup'>Popup</a>"
                      .formatted(home())));
          agent.act("`go`:`back`").ok();
          agent.act("`go`:`forward`").ok();
          agent.click("link \"Popup\"").ok();
          TestDesk.until(() -> server.hasAnswered("popup"));
          agent.call("`action`:`close`,`tabs`:[%s]", agent.tabs().getLast()).ok();
          agent.click("link \"Link\"").ok();
          agent.act("`go`:`reload`").ok();
          go(
              agent,
              page(
                  home() + "/outer",
                  "<iframe src='"
                      + page(
                          otherSite(),
                          "<a rel=noreferrer target=_top href=" + home() + "/?id=framed>Out</a>")
                      + "'></iframe>"));
          agent.click("link \"Out\"").ok();
          return Json.object();
        });
    assertThat(seen.get("entered")).contains("strict=1");
    assertThat(seen.get("popup")).contains("lax=1").doesNotContain("strict=1");
  }

  @Test
  void aPreloadIsNeverStaleAndIsLoadedOnce() {
    Map<String, String> seen =
        agreed(agent -> {
          ObjectNode all = Json.object();
          server.bodies.put(
              "/app",
"""
<link rel=modulepreload href=/dep.js?id=module><link rel=preload as=script href=/classic.js?id=classic><link rel=preload as=style href=/s.css?id=style><link rel=preload as=fetch crossorigin href=/data>
<link rel=stylesheet href=/s.css?id=style><script src=/classic.js?id=classic></script><body>
<script type=module>import dep from '/dep.js?id=module'; window.versions = fetch('/data').then(r => r.text()).then(data => [dep, classic, getComputedStyle(document.body).zIndex, data].join())</script>\
""");
          for (int version = 1; version <= 3; version++) {
            server.bodies.putAll(
                Map.of(
                    "/dep.js",
                    "export default " + version,
                    "/classic.js",
                    "classic = " + version,
                    "/s.css",
                    "body { position: relative; z-index: " + version + " }",
                    "/data",
                    "" + version));
            String tab = agent.tab;
            if (version < 3) go(agent, home() + "/app");
            else tab = agent.open(home() + "/app").ok().get("tab");
            all.put("version " + version, agent.on(tab, "`script`:`versions`").ok().get("value"));
            if (version == 3) agent.call("`action`:`close`,`tabs`:[%s]", tab).ok();
          }
          return all;
        });
    assertThat(seen).containsEntry("version 2", "2,2,2,2").containsEntry("version 3", "3,3,3,3");
  }

  @Test
  void aPolicyGovernsAProjectFilesSocket() {
    String socket = url(home(), "id", "socket").replaceFirst("^http", "ws");
    Path file =
        desk.write(
            "policy.html",
            "<!doctype html><meta http-equiv=Content-Security-Policy content=\"connect-src 'self'\"><p>Here");
    for (Agent agent : List.of(chromium, webView)) {
      go(agent, file.toString());
      server.take();
      agent
          .act(
              "`script`:%s",
              "new Promise(end => { const s = new WebSocket('"
                  + socket
                  + "'); s.onopen = s.onerror = event => end(event.type) })")
          .says("\"error\"", "Content Security Policy");
      assertThat(server.take()).isEmpty();
    }
  }

  @Test
  void leavingAPageBlamesNoRequestAndKeepsABeacon() {
    for (Agent agent : List.of(chromium, webView)) {
      server.take();
      go(
          agent,
          page(
              home(),
"""
<form action=/next><button onclick="const x = new XMLHttpRequest; x.open('POST', '/held?case=beacon'); x.send('a'); fetch('/held?case=beacon').catch(() => {})">Save</button></form>
<script>addEventListener('pagehide', () => { const x = new XMLHttpRequest; x.open('POST', '/late'); x.send('b'); fetch('/late'); navigator.sendBeacon('/?id=beacon', 'c'); })</script>\
"""));
      agent.click("button \"Save\"").ok().omits("access control", "error", "failed");
      TestDesk.until(() -> server.hasAnswered("beacon"));
      agent.act("").omits("access control");
    }
  }

  @Test
  void aScriptsRequestKeepsItsOptions() {
    Map<String, String> seen =
        agreed(agent ->
            evaluate(
                agent,
"""
const form = new FormData(); form.append('f', new Blob(['é']), 'a.txt');
const stop = new AbortController();
const aborted = fetch(new Request('/held?case=typed', {signal: stop.signal})).then(() => 'answered', problem => problem.name); stop.abort();
const used = new Request('/?id=request', {method: 'POST', body: 'a', referrerPolicy: 'no-referrer', headers: {'accept-language': 'fr'}}); await fetch(used);
await fetch('/?id=typed', {method: 'PUT', body: new Blob(['b'], {type: 'a/b'})});
await fetch('/?id=unreferred', {referrer: ''});
({aborted: await aborted, used: [used.bodyUsed, [...used.headers]], form: (await fetch('/', {method: 'POST', body: form})).status, invalid: await fetch('http://[').catch(problem => problem.name)})\
"""));
    assertThat(seen).containsEntry("aborted", "AbortError");
    assertThat(seen.get("request")).endsWith("accept-language: fr");
  }

  @Test
  void aWriteThatARedirectMadeAGetStaysOne() {
    Map<String, String> seen =
        agreed(agent ->
            evaluate(
                agent,
"""
const other = '%s'; const seen = {};
const hop = (origin, id, status, to) => `${origin}/?id=${id}&cors=credentials&status=${status}&h=${encodeURIComponent('Location: ' + to)}`;
for (const [id, first, rest] of [['home', origin, origin], ['leaving', origin, other], ['away', other, other]])
  seen[id] = await fetch(hop(first, id, 303, hop(rest, id, 307, `${rest}/?id=${id}&cors=credentials`)), {method: 'POST', body: 'a', credentials: 'include'}).then(response => response.status, () => 'failed');
seen\
"""
                    .formatted(otherPort())));
    assertThat(seen)
        .hasSize(3)
        .allSatisfy(
            (_, requests) -> assertThat(requests).startsWith("200").containsOnlyOnce("POST"));
  }

  @Test
  void aTrueCorsErrorIsStillReported() {
    go(webView, home());
    webView
        .act("`script`:%s", "fetch('" + otherSite() + "/closed').catch(() => 0)")
        .says("Access-Control-Allow-Origin", "/closed due to access control");
  }

  @Test
  void modulesLoadAndFailAlike() {
    Map<String, String> sources = new LinkedHashMap<>();
    sources.put("plain", "done('ran')");
    sources.put("throws", "throw new RangeError('mark-throws')");
    sources.put("awaits", "await 0; done('ran')");
    sources.put("syntax", "let let let");
    sources.put("missing", "import './none.js?status=404'");
    sources.put("mime", "import './page?type=text/html'");
    sources.put("bare", "import 'unmapped'");
    sources.put("mapped", "import word from 'mapped'; done(word)");
    sources.put("unexported", "import {none} from './word.js'");
    sources.put("cycle", "import './cycle.js'; done('ran')");
    sources.put(
        "json",
        "import data from './data?type=application/json&body=7' with {type: 'json'}; done(data)");
    sources.put(
        "redirected",
        "import url from './old?status=302&h=Location:/new/meta.js'; done(new URL(url).pathname)");
    sources.put("closed", "import '" + otherPort() + "/word.js'");
    sources.put("open", "import word from '" + otherPort() + "/word.js?cors=*'; done(word)");
    sources.put("rejects", "Promise.reject(new TypeError('mark-rejects'))");
    sources.put("later", "setTimeout(() => { throw new URIError('mark-later') })");
    sources.forEach((name, source) -> server.bodies.put("/" + name + ".js", source));
    server.bodies.putAll(
        Map.of(
            "/word.js",
            "export default 'word'",
            "/new/meta.js",
            "export default import.meta.url",
            "/holder",
"""
<script type=importmap>{"imports": {"mapped": "/word.js"}}</script>
<script>done = frameElement.done; onerror = (...args) => done(args[4]?.name); onunhandledrejection = event => done('rejected ' + event.reason.name);
document.head.append(Object.assign(document.createElement('script'), {type: 'module', src: name + '.js', onerror: () => done('not loaded')}))</script>\
"""));
    Map<String, String> seen =
        agreed(agent ->
            evaluate(
                agent,
"""
Object.fromEntries(await Promise.all(%s.map(name => new Promise(end => { setTimeout(end, 8000, [name, 'nothing']);
  document.body.append(Object.assign(document.createElement('iframe'), {name, src: '/holder', done: what => end([name, what])})); }))))\
"""
                    .formatted(Json.array(List.copyOf(sources.keySet())))));
    assertThat(seen)
        .containsEntry("throws", "RangeError")
        .containsEntry("closed", "not loaded")
        .doesNotContainValue("nothing");
  }

  @Test
  void policiesRefuseTheSameLoads() {
    Map<String, String> seen =
        agreed(agent ->
            evaluate(
                agent,
"""
const seen = {}; const other = '%s';
const h = (...headers) => headers.map(each => '&h=' + encodeURIComponent(each)).join('');
const loads = (owner, tag, src) => new Promise(end => owner.body.append(Object.assign(owner.createElement(tag), {src, onload: event => end(event), onerror: event => end(event)})));
for (const [name, query] of Object.entries({json: 'type=application/json', text: 'type=text/plain', nosniff: 'type=text/plain' + h('X-Content-Type-Options: nosniff'), image: 'type=image/png'}))
  seen['script as ' + name] = (await loads(document, 'script', '/s?body=0&' + query)).type;
for (const header of ['X-Frame-Options: DENY', 'X-Frame-Options: SAMEORIGIN', "Content-Security-Policy: frame-ancestors 'self'", 'Content-Security-Policy: frame-ancestors *'])
  await loads(document, 'iframe', other + '/f?body=' + encodeURIComponent(`<script src="/ran.js?id=${encodeURIComponent(header)}"></script>`) + h(header));
for (const header of ["Content-Security-Policy: default-src 'self'", 'Cross-Origin-Embedder-Policy: require-corp', 'Cross-Origin-Embedder-Policy: credentialless']) {
  const frame = (await loads(document, 'iframe', '/f?body=x' + h(header))).target.contentWindow;
  seen[header] = [(await loads(frame.document, 'script', other + '/s.js')).type, (await loads(frame.document, 'script', other + '/s.js?' + h('Cross-Origin-Resource-Policy: cross-origin'))).type, await frame.fetch(other + '/?cors=*').then(r => r.status, () => 'failed')];
}
seen\
"""
                    .formatted(otherSite())));
    assertThat(seen)
        .containsEntry("script as nosniff", "error")
        .containsKey("Content-Security-Policy: frame-ancestors *")
        .doesNotContainKey("X-Frame-Options: DENY");
  }

  @Test
  void aMoveCarriesEveryKindOfCookie() {
    Agent moving = desk.agent();
    moving
        .open(url(Cases.signIn(home()), "h", "Set-Cookie: name=José", "h", "Set-Cookie: bare"))
        .ok();
    for (String engine : List.of("chromium", "webview")) {
      moving.act("`script`:%s", "document.cookie = 'to" + engine + "=1; Secure; Partitioned'").ok();
      moving.act("`engine`:%s,`url`:%s", engine, home()).ok();
      assertThat(moving.script("document.cookie"))
          .contains("strict=1", "partitioned=1", "name=José", "bare", "to" + engine);
    }
    moving.finish();
  }

  @Test
  void anHttpsPageOpensPlainSocketsToLoopbackAlone() throws Exception {
    try (Site secure = Site.secure(desk)) {
      String page = secure.html("/", "Secure");
      String connect =
          "new Promise(end => { const s = new WebSocket('%s'.replace('http', 'ws')); s.onopen = s.onerror = event => end(event.type); }).catch(String)";
      String loopback = server.origin("localhost", 0);
      assertThat(
              agreed(agent -> {
                go(agent, page);
                return Json.object().set("socket", evaluate(agent, connect.formatted(loopback)));
              }))
          .containsEntry("socket", "open");
      // The same server, under an address that is not trustworthy.
      assertThat(evaluate(webView, connect.formatted(server.origin("0.0.0.0", 0))).asText())
          .startsWith("SecurityError")
          .contains("Chromium");
      webView
          .act("`script`:%s", "fetch('" + loopback + "/?cors=*').catch(() => 0)")
          .says("plain http on loopback");
    }
  }

  @Test
  void webViewNamesASocketInAWorker() {
    go(webView, home());
    server.bodies.put(
        "/socket.js",
        "try { new WebSocket('"
            + home().replace("http", "ws")
            + "') } finally { setTimeout(postMessage, 100, 0) }");
    webView
        .act("`script`:%s", "new Promise(end => new Worker('/socket.js').onmessage = () => end(0))")
        .says("WebSocket in a worker");
  }

  @Test
  void webViewNamesAThirdPartyCookie() {
    go(webView, Cases.signIn(otherSite()));
    go(webView, home());
    webView
        .act(
            "`script`:%s",
            "fetch('" + otherSite() + "', {mode: 'no-cors', credentials: 'include'}).then(() => 0)")
        .says("third-party cookie \"none\"");
  }
}
