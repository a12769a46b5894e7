// Puts all of Stryker's mutants into a copy's sources at once, behind a switch that its pages and its server both read.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { Instrumenter } from "@stryker-mutator/instrumenter";

const silent = { debug() {}, info() {}, warn() {}, isDebugEnabled: () => false };

/** Gives the mutants, the function that switches one on, and the one that stops the switch's server. */
export async function instrument(cwd, sources, switchFile) {
  const activate = (id = "") => writeFileSync(switchFile, id);
  activate();
  const server = createServer((_, response) =>
    response
      .writeHead(200, { "access-control-allow-origin": "*", "cache-control": "no-store" })
      .end(readFileSync(switchFile)),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  // A page asks once. A server asks each time, so what it works out as it starts is never mutated.
  const active = `{ get activeMutant() {
    if (!g.document) return g.process.getBuiltinModule("fs").readFileSync(${JSON.stringify(switchFile)}, "utf8");
    if (this.id !== undefined) return this.id;
    const request = new XMLHttpRequest();
    request.open("GET", "http://127.0.0.1:${server.address().port}/", false);
    request.send();
    return (this.id = request.responseText);
  } }`;
  const { files, mutants } = await new Instrumenter(silent).instrument(
    sources.map((path) => ({
      name: `${cwd}/${path}`,
      content: readFileSync(`${cwd}/${path}`, "utf8"),
      mutate: true,
    })),
    { plugins: null, excludedMutations: [], ignorers: [] },
  );
  for (const { name, content } of files) {
    const switched = content.replace("g.__stryker__ = {}", `g.__stryker__ = ${active}`);
    assert(
      switched !== content || !mutants.some((mutant) => mutant.fileName === name),
      `No switch in ${name}`,
    );
    writeFileSync(name, switched);
  }
  return { mutants, activate, close: () => server.close() };
}
