// One task: its server, its folder, and the calls that an agent would make.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

export class Trial {
  folder = mkdtempSync(`${tmpdir()}/sidedesk-app-`);
  calls = 0;
  lastText = "";
  tab = "w1";

  constructor(options) {
    this.options = options;
  }

  write(name, text) {
    mkdirSync(dirname(`${this.folder}/${name}`), { recursive: true });
    writeFileSync(`${this.folder}/${name}`, text);
  }

  /** Starts the server whose command line `line` gives for a port, and waits until it answers. */
  async serve(line, { env, ...options } = {}) {
    const port = await freePort();
    const [program, ...args] = line(port).map(String);
    // A pipe would fill and stop the server while a call blocks this process.
    const log = `${this.folder}/.server.log`;
    const output = openSync(log, "w");
    this.server = spawn(program, args, {
      cwd: this.folder,
      detached: true,
      stdio: ["pipe", output, output],
      ...options,
      env: { ...process.env, HOME: this.folder, ...env },
    });
    closeSync(output);
    this.url = `http://localhost:${port}`;
    for (let tries = 0; !(await this.get("/").catch(() => null)); tries++) {
      assert(
        tries < 1200 && this.server.exitCode === null,
        `${program} did not start: ${readFileSync(log, "utf8").slice(-1500)}`,
      );
      await sleep(100);
    }
  }

  get(path) {
    // The command is run synchronously, so a kept connection's end would go unnoticed.
    return fetch(this.url.replace("localhost", "127.0.0.1") + path, { headers: { connection: "close" } });
  }

  /** Makes a call, whose failure is the caller's to judge. */
  attempt(call) {
    const { command, env, verbose } = this.options;
    const reply = JSON.parse(
      spawnSync(command, ["window", "--json", JSON.stringify(call)], {
        env,
        cwd: this.folder,
        encoding: "utf8",
      }).stdout,
    );
    this.lastEngine = reply.engine ?? this.lastEngine;
    this.lastText = `> ${JSON.stringify(call)}\n${reply.text}`;
    if (verbose) console.log(this.lastText);
    return reply;
  }

  call(call) {
    this.calls++;
    const reply = this.attempt(call);
    assert(reply.ok, reply.error?.message);
    return reply;
  }

  open(path, fields) {
    return this.call({
      action: "open",
      url: this.url + path,
      engine: this.options.engine,
      timeout: 60,
      ...fields,
    });
  }

  act(fields) {
    return this.call({ action: "interact", tab: this.tab, timeout: 30, ...fields });
  }

  click(target, fields) {
    return this.act({ click: target, ...fields });
  }

  type(target, text, fields) {
    return this.act({ into: target, type: text, ...fields });
  }

  /** With --flows, saves the steps so far. `reset` puts the application back before each replay. */
  saveFlow(needs = {}) {
    this.flow = needs;
    if (this.options.flows) this.call({ action: "flow", save: "task", tab: this.tab });
  }

  /** What the application itself holds. */
  state(script) {
    const reply = this.attempt({ action: "interact", tab: this.tab, script, snapshot: "none" });
    assert(reply.ok, reply.error?.message);
    return reply.value;
  }

  async end() {
    const { pictures, name, command, env } = this.options;
    const path = pictures && this.attempt({ action: "screenshot", tab: this.tab }).path;
    if (path) {
      mkdirSync(pictures, { recursive: true });
      copyFileSync(path, `${pictures}/${name}-${this.lastEngine}.jpg`);
    }
    spawnSync(command, ["window", "--end"], { env, cwd: this.folder });
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGTERM");
      if (!(await Promise.race([once(this.server, "exit"), sleep(5000)])))
        process.kill(-this.server.pid, "SIGKILL");
    }
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
