// What verify takes, and what the probe and the measuring of coverage cost. The app is a small server in a git checkout.
import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { started } from "./desk.js";
import { note, print, timed } from "./results.js";

const SERVERS = {
  Node: {
    file: "server.js",
    command: "node server.js",
    code: `const { readFileSync } = require("node:fs");
require("node:http").createServer((request, response) => {
  if (request.url === "/app.js") return response.setHeader("content-type", "text/javascript").end(readFileSync("app.js"));
  const rows = Array.from({ length: 20 }, (_, row) => "<li>Plant " + row + " of " + request.url.slice(1));
  response.setHeader("content-type", "text/html").end(readFileSync("page.html") + rows.join(""));
}).listen(process.env.PORT, () => console.log("Ready after", process.uptime() * 1000));
`,
  },
  Express: {
    file: "server.js",
    command: "node server.js",
    code: `const express = require("${import.meta.dirname}/../../app/src/test/apps/node_modules/express");
express().get("/", (_, response) => response.sendFile("page.html", { root: "." }))
  .listen(process.env.PORT, () => console.log("Ready after", process.uptime() * 1000));
`,
  },
  Vite: {
    file: "server.mjs",
    command: "node server.mjs",
    code: `import { createServer } from "${import.meta.dirname}/../../app/src/test/apps/node_modules/vite/dist/node/index.js";
import { copyFileSync } from "node:fs";
copyFileSync("page.html", "index.html");
await (await createServer({ server: { port: process.env.PORT } })).listen();
console.log("Ready after", process.uptime() * 1000);
`,
  },
  Python: {
    file: "server.py",
    command: "sh -c 'BEGAN=$(date +%s%N) exec python3 -u server.py'",
    code: `import http.server, os, time
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write((open("page.html").read() + "".join(f"<li>Plant {row}" for row in range(20))).encode())
    def log_message(self, *_): pass
server = http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler)
print("Ready after", (time.time_ns() - int(os.environ["BEGAN"])) / 1e6)
server.serve_forever()
`,
  },
};
const PAGE = `<!doctype html><html lang=en><title>Shop</title><meta name=viewport content="width=device-width">
<link rel=icon href="data:,"><script defer src=/app.js></script><main><h1>Shop</h1><button>Add</button><p>0 items</p><ul>`;
const APP = `let count = 0;
document.querySelector("button").onclick = () => {
  document.querySelector("p").textContent = ++count + " items";
};
`;

/** @param {import("./tools.js").Tool} tool @param {keyof typeof SERVERS} runtime @param {boolean} checkout */
async function shop(tool, runtime, checkout) {
  const { place, call } = await started({ ...tool, env: {} });
  const { file, code, command } = SERVERS[runtime];
  /** @param {string} name @param {string} text */
  const write = (name, text) => writeFileSync(`${place.cwd}/${name}`, text);
  write(file, code);
  write("page.html", PAGE);
  write("app.js", APP);
  write("Procfile", `web: ${command}\n`);
  for (const line of checkout ? ["init -q", "add -A", "commit -qm Start"] : [])
    place.run("git", "-c", "user.name=Bench", "-c", "user.email=bench@example.test", ...line.split(" "));
  return { place, call, write };
}

/** @param {import("./tools.js").Tool} tool */
export async function verify(tool) {
  for (const [column, pages, rounds] of /** @type {const} */ ([
    ["Ten times", 100, 2],
    ["Once", 10, 20],
  ])) {
    const { place, call, write } = await shop(tool, "Node", true);
    const { tab, url } = await call({ action: "up" });
    for (const name of ["one", "two", "three"]) {
      await call({ action: "interact", tab, click: 'button "Add"' });
      await call({ action: "flow", save: name, tab });
    }
    const addresses = Array.from({ length: pages - 1 }, (_, page) => `${url}page${page}`);
    await call({ action: "verify", baseline: true, pages: addresses, timeout: 600 });
    for (let round = 0; round < rounds; round++) {
      // Every other run follows an edit that changes nothing in the pages.
      if (round % 2) write("app.js", APP.replace("let count = 0;", `let count = 0 * ${round};`));
      let text = "";
      const took = await timed(
        async () => ({ text } = await call({ action: "verify", pages: addresses, timeout: 600 })),
      );
      assert.match(text, new RegExp(`^Passed\\. The work is done\\.[^]*Checked ${pages} pages and 3 flows`));
      note("Verify 10 pages at two sizes, with three flows, ms", 10, column, took);
      note("Its reply, bytes", 0, column, Buffer.byteLength(text));
    }
    await place.close();
  }
}

/** @param {import("./tools.js").Tool} tool */
export async function probe(tool) {
  for (const runtime of /** @type {const} */ (["Node", "Express", "Vite", "Python"])) {
    const { place, call } = await shop(tool, runtime, true);
    for (let round = 0; round < 16; round++) {
      const column = round % 2 ? "Without" : "With";
      const { url } = await call({ action: "up", restart: true, probe: column === "With" });
      const { tabs } = await call({ action: "list" });
      const terminal = tabs.findLast((/** @type {{kind: string}} */ each) => each.kind === "terminal").tab;
      const { text } = await call({ action: "interact", tab: terminal, snapshot: "full" });
      note(
        `The start of the ${runtime} server, ms`,
        1.15,
        column,
        Number(text.match(/(?<=Ready after )[\d.]+/g).at(-1)),
      );
      await sleep(1000);
      const requests = async () => {
        for (let request = 0; request < 300; request++) await (await fetch(url)).text();
      };
      await requests();
      note(`300 requests to ${runtime}, ms`, 1.1, column, await timed(requests));
    }
    await place.close();
  }
  print();
  // Only in a git checkout is coverage taken after each step, and WebView measures it only there.
  for (const engine of ["webview", "chromium"]) {
    for (const column of ["With", "Without"]) {
      const { place, call, write } = await shop(tool, "Node", column === "With");
      write("app.js", `${APP}window.edited = true;\n`);
      const { tab } = await call({ action: "up", engine });
      await sleep(6000);
      for (let round = 0; round < 60; round++) {
        await sleep(100);
        const took = await timed(() => call({ action: "interact", tab, click: 'button "Add"' }));
        if (round >= 20) note(`A click on ${engine}, with coverage, ms`, 1.1, column, took);
      }
      await place.close();
    }
  }
}
