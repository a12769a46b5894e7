package dev.sidedesk.app.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.WithDesk;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The tab in which baselines are taken holds back its own writes, and no other tab's. */
class HeldWritesTest extends WithDesk {
  /** After /arm, a load of the page writes, and then stays unfinished until /open. */
  private static final String SERVER =
      """
      const worker = `onactivate = (event) => event.waitUntil(clients.claim());
        onfetch = (event) => event.respondWith(fetch(event.request));
        onconnect = ({ports: [port]}) => (port.onmessage = ({data}) => {
          fetch('/api', {method: 'POST', body: data}).then(() => port.postMessage('answered'));
          port.postMessage('sent');
        });`;
      let page = `<script>const post = (body) => fetch('/api', {method: 'POST', body});
        const {port} = new SharedWorker('/worker.js');
        const share = (body, until) => new Promise((done) => {
          port.onmessage = ({data}) => data === until && done();
          port.postMessage(body);
        });</script>`;
      // The long task delays Chromium's word of the first write until the worker has passed it on.
      const writes = `<script>post('same'); for (const end = Date.now() + 300; Date.now() < end; );
        share('on load', 'sent').then(() => fetch('/gate'))</script>`;
      const { EventEmitter, once } = require("node:events");
      const events = new EventEmitter();
      const [visited, opened] = [once(events, "/gate"), once(events, "/open")];
      const received = [];
      require("node:http").createServer(async (request, response) => {
        const { url } = request;
        events.emit(url);
        if (url === "/arm") page += writes;
        if (url === "/api") received.push(await require("node:stream/consumers").text(request));
        await { "/visited": visited, "/gate": opened }[url];
        response.setHeader("content-type", url === "/worker.js" ? "text/javascript" : "text/html");
        response.end({ "/": page, "/worker.js": worker }[url] ?? received.join());
      }).listen(process.env.PORT);
      """;

  @Test
  void writesThroughServiceAndSharedWorkersAreToldApart() throws IOException {
    desk.write("server.js", SERVER);
    desk.write("Procfile", "web: node server.js");
    agent.tab = agent.call("`action`:`up`,`engine`:`chromium`").ok().get("tab");
    agent.script(
        "navigator.serviceWorker.register('/worker.js');"
            + " await new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));"
            + " await fetch('/arm'); 1");
    try (Agent verifier = desk.agent(agent.owner)) {
      verifier.start("`action`:`verify`,`baseline`:true");
      agent.script(
          "await fetch('/visited'); await post('same'); await share('by the agent', 'answered');"
              + " await fetch('/open'); 1");
      verifier.reply().ok();
    }
    assertThat(agent.script("await (await fetch('/received')).text()"))
        .isEqualTo("'same,by the agent'");
  }

  @Test
  void heldWritesLeaveWebViewRoomForOtherRequests() throws IOException {
    desk.write(
        "server.js",
        """
        const page = `<script>for (let i = 0; i < 4; i++) {
            fetch('/fetched', {method: 'POST'});
            const request = new XMLHttpRequest();
            request.open('put', 'sent');
            request.send();
          }
          fetch('/last').then(() => { throw new Error('the last answer came') })</script>`;
        let writes = 0;
        require("node:http").createServer(({method, url}, response) => {
          if (method !== "GET") writes++;
          response.setHeader("content-type", "text/html").end(url === "/busy" ? page : `${writes} writes`);
        }).listen(process.env.PORT);
        """);
    desk.write("Procfile", "web: node server.js");
    Agent.Got up = agent.call("`action`:`up`,`engine`:`webview`").ok();
    agent.tab = up.get("tab");
    agent
        .call("`action`:`verify`,`baseline`:true,`pages`:[%s]", up.get("url") + "busy")
        .ok()
        .says("the last answer came");
    agent.call("`action`:`verify`").says("POST /fetched", "PUT /sent");
    agent.act("`go`:`reload`").ok().says("0 writes");
  }
}
