// Istanbul's counters in a copy's scripts. Its pages and its servers send them to one collector.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInstrumenter } from "istanbul-lib-instrument";

/** Gives the function that lists each statement, with whether it has run. */
export async function istanbul(cwd, sources) {
  const ran = new Set();
  const server = createServer((request, response) => {
    for (const id of JSON.parse(decodeURIComponent(request.url.slice(2)))) ran.add(id);
    response.writeHead(204).end();
  }).listen(0, "127.0.0.1");
  await once(server.unref(), "listening");
  const statements = sources.flatMap((path) => {
    const instrumenter = createInstrumenter({ esModules: true, compact: false, parserPlugins: ["jsx"] });
    const code = instrumenter.instrumentSync(readFileSync(`${cwd}/${path}`, "utf8"), path);
    // With GET, since verify holds a page's writes back.
    writeFileSync(
      `${cwd}/${path}`,
      `${code}
      { let told; setInterval(() => {
        const body = JSON.stringify(Object.entries(globalThis.__coverage__?.["${path}"]?.s ?? {}).flatMap(([id, count]) => count ? ["${path} " + id] : []));
        if (body !== told) fetch("http://127.0.0.1:${server.address().port}/?" + encodeURIComponent(told = body), { mode: "no-cors" }).catch(() => {});
      }, 50).unref?.(); }`,
    );
    return Object.entries(instrumenter.lastFileCoverage().statementMap).map(([id, { start }]) => ({
      id: `${path} ${id}`,
      path,
      ...start,
    }));
  });
  return () => statements.map((each) => ({ ...each, ran: ran.has(each.id) }));
}
