// A scratch home for one tool, and the processes that were started in it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Empty once the process has gone. @param {string} pid @param {string} name */
function proc(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    return "";
  }
}

/** The fields after the name: state, parent and so on. @param {string} pid */
const stat = (pid) => proc(pid, "stat").replace(/.*\) /s, "").split(" ");

/** @type {Set<Place>} */
const open = new Set();
process.on("exit", () => open.forEach((place) => place.remove()));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));

export class Place {
  cwd = mkdtempSync("/tmp/sidedesk-bench-");

  /** @param {Record<string, string>} variables */
  constructor(variables = {}) {
    /** @type {Record<string, string>} */
    this.env = {
      PATH: process.env.PATH ?? "",
      LANG: "C.UTF-8",
      SHELL: "/bin/bash",
      HOME: this.cwd,
      SIDEDESK_INSTANCE: basename(this.cwd).slice(-12),
      ...variables,
    };
    open.add(this);
  }

  /** @param {string} program @param {string[]} args */
  run(program, ...args) {
    return execFileSync(program, args, {
      env: this.env,
      cwd: this.cwd,
      encoding: "utf8",
      maxBuffer: 1 << 26,
    });
  }

  /** Those that have this home, and their descendants, since Chromium's overwrite their variables. */
  processes() {
    const all = readdirSync("/proc").filter((name) => /^\d+$/.test(name) && stat(name)[0] !== "Z");
    const ours = new Set(all.filter((pid) => proc(pid, "environ").includes(`HOME=${this.cwd}\0`)));
    const parents = all.map((pid) => [pid, stat(pid)[1]]);
    for (const pid of ours) for (const [child, parent] of parents) if (parent === pid) ours.add(child);
    return [...ours];
  }

  /** Proportional set size in MiB. */
  memory(pids = this.processes()) {
    return pids.reduce(
      (sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(proc(pid, "smaps_rollup"))?.[1] ?? 0) / 1024,
      0,
    );
  }

  /** Seconds of processor time so far. */
  seconds() {
    return this.processes().reduce(
      (sum, pid) => sum + (Number(stat(pid)[11]) + Number(stat(pid)[12])) / 100,
      0,
    );
  }

  /** @param {NodeJS.Signals} signal */
  signal(signal) {
    for (const pid of this.processes()) {
      try {
        process.kill(Number(pid), signal);
      } catch {
        // It has just ended.
      }
    }
  }

  remove() {
    this.signal("SIGKILL");
    rmSync(this.cwd, { recursive: true, force: true, maxRetries: 5 });
    const sockets = `/tmp/sidedesk-${process.getuid?.()}`;
    for (const name of existsSync(sockets) ? readdirSync(sockets) : [])
      if (name.startsWith(`i-${this.env.SIDEDESK_INSTANCE.slice(0, 10)}-`))
        rmSync(`${sockets}/${name}`, { recursive: true, force: true });
    open.delete(this);
  }

  async close() {
    this.signal("SIGTERM");
    for (let tries = 0; tries < 20 && this.processes().length; tries++) await sleep(50);
    this.remove();
  }
}

/** Starts an X display with a window manager, and gives its name. @param {string[]} options */
export async function display(...options) {
  const place = new Place();
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24", "-noreset", ...options], {
    env: place.env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const name = `:${String(await once(server.stdout, "data")).trim()}`;
  spawn("openbox", { env: { ...place.env, DISPLAY: name }, stdio: "ignore" });
  await sleep(1000);
  return name;
}
