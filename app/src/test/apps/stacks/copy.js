// Makes a working copy of one of the projects beside this file. Packages and tools are installed once, in the user's cache.
// As a command, `eval "$(node copy.js NAME [FOLDER])"` enters a new copy, and `node copy.js --install` installs for all.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
} from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, resolve } from "node:path";

const here = import.meta.dirname;
const cache = `${process.env.XDG_CACHE_HOME ?? `${homedir()}/.cache`}/sidedesk/stacks`;
const TOOLS = "nodejs=24 python=3.12 django=6.0 php hugo flask fastapi uvicorn coverage".split(" ");
/** These also run on the Node that builds Sidedesk, so `./dev long` needs no micromamba. */
const WITHOUT_TOOLS = ["next", "vite", "webpack"];
const variables = {
  PATH: `${cache}/tools/bin:${process.env.PATH}`,
  ASTRO_TELEMETRY_DISABLED: "1",
  ASTRO_DISABLE_UPDATE_CHECK: "true",
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  NG_CLI_ANALYTICS: "false",
  NUXT_TELEMETRY_DISABLED: "1",
  npm_config_update_notifier: "false",
};

export const stacks = readdirSync(here, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

/** @param {string} cwd @param {string} program @param {string[]} args */
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...variables }, stdio: ["ignore", 2, 2] });

/** Every package.json of a stack, from its root. @param {string} name */
const manifests = (name) =>
  readdirSync(`${here}/${name}`, { recursive: true, encoding: "utf8" }).filter(
    (path) => basename(path) === "package.json",
  );

/** Installs the tools, and the stack's packages, where they are missing or outdated. @param {string} name */
export function install(name) {
  if (!stacks.includes(name)) throw new Error(`No stack is named ${name}. Choose from ${stacks.join(", ")}.`);
  if (!WITHOUT_TOOLS.includes(name) && !existsSync(`${cache}/tools/bin/hugo`))
    run(here, "micromamba", "create", "-qy", "-p", `${cache}/tools`, "-c", "conda-forge", ...TOOLS);
  const folder = `${cache}/${name}`;
  const installed = (/** @type {string} */ path) =>
    existsSync(`${folder}/node_modules/.package-lock.json`) &&
    existsSync(`${folder}/${path}`) &&
    readFileSync(`${folder}/${path}`).equals(readFileSync(`${here}/${name}/${path}`));
  if (manifests(name).every(installed)) return;
  rmSync(folder, { recursive: true, force: true });
  cpSync(`${here}/${name}`, folder, { recursive: true });
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--no-package-lock", "--legacy-peer-deps");
}

/** Commits everything in a copy. @param {string} cwd */
export function commit(cwd) {
  const settings = ["user.name=Sidedesk", "user.email=", "commit.gpgsign=false"].flatMap((each) => [
    "-c",
    each,
  ]);
  run(cwd, "git", "add", "--all");
  run(cwd, "git", ...settings, "commit", "--quiet", "--allow-empty", "--message", "Start");
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** Makes a committed copy, which the caller removes. Its packages are hard links: replace one, and never edit it.
 * @param {string} name @param {string} [folder] must be new or empty
 * @returns {Promise<{cwd: string, env: Record<string, string>}>} the copy, and the variables to run it with */
export async function copy(name, folder) {
  install(name);
  const cwd = resolve(folder ?? mkdtempSync(`${tmpdir()}/sidedesk-${name}-`));
  mkdirSync(cwd, { recursive: true });
  if (readdirSync(cwd).length) throw new Error(`${cwd} is not empty. Name a new folder.`);
  cpSync(`${here}/${name}`, cwd, { recursive: true });
  for (const path of manifests(name)) {
    const modules = `${dirname(path)}/node_modules`;
    const source = `${cache}/${name}/${modules}`;
    if (!existsSync(source)) continue;
    const link = statSync(source).dev === statSync(cwd).dev;
    // Links to workspaces are relative, so they lead into the copy.
    run(cwd, "cp", link ? "-al" : "-a", source, modules);
  }
  run(cwd, "git", "init", "--quiet", "--initial-branch=main");
  commit(cwd);
  return { cwd, env: { ...variables, API_PORT: String(await freePort()) } };
}

if (process.argv[1] === import.meta.filename) {
  const [name, folder] = process.argv.slice(2);
  if (name === "--install") stacks.forEach(install);
  else if (stacks.includes(name)) {
    const { cwd, env } = await copy(name, folder);
    const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
    console.log(`cd ${quoted(cwd)}`);
    for (const [key, value] of Object.entries(env)) console.log(`export ${key}=${quoted(value)}`);
  } else {
    console.error(`Usage: eval "$(node copy.js NAME [FOLDER])"\nNAME is one of ${stacks.join(", ")}.`);
    process.exitCode = 2;
  }
}
