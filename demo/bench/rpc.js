// JSON-RPC a line at a time, to an MCP server or to the desk's socket.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";

/** @param {NodeJS.ReadableStream} input @param {NodeJS.WritableStream} output */
function line(input, output, acknowledges = false) {
  /** @type {Map<number, {resolve: (result: any) => void, reject: (why: Error) => void}>} */
  const waiting = new Map();
  let ids = 0;
  let open = true;
  const lines = createInterface({ input }).on("error", () => {});
  output.on("error", () => {});
  lines.on("line", (text) => {
    // A process that is killed may leave half a line.
    if (!text.endsWith("}")) return;
    const { id, method, result, error } = JSON.parse(text);
    if (method) return;
    if (error) waiting.get(id)?.reject(new Error(error.message));
    else waiting.get(id)?.resolve(result);
    if (waiting.delete(id) && acknowledges) send({ method: "acknowledge", params: { id } });
  });
  input.on("close", () => {
    open = false;
    for (const each of waiting.values()) each.reject(new Error("cut off"));
  });
  /** @param {object} message */
  const send = (message) => output.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  return {
    send,
    /** @param {string} method @param {object} params @returns {Promise<any>} */
    ask: (method, params) =>
      new Promise((resolve, reject) => {
        if (!open) return reject(new Error("cut off"));
        waiting.set(++ids, { resolve, reject });
        send({ id: ids, method, params });
      }),
  };
}

/** @typedef {Awaited<ReturnType<typeof mcp>>} Mcp */

/** Starts an MCP server, and counts the calls made and the bytes of text read.
 * @param {string[]} command @param {import("./place.js").Place} place */
export async function mcp([program, ...args], { env, cwd }) {
  const server = spawn(program, args, { env, cwd, stdio: ["pipe", "pipe", "ignore"] });
  const { ask, send } = line(server.stdout, server.stdin);
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  const spent = { calls: 0, bytes: 0 };
  return {
    spent,
    listed: async () => Buffer.byteLength(JSON.stringify(await ask("tools/list", {}))),
    end: () => server.stdin.end(),
    /** @param {string} name @param {object} [given] */
    async call(name, given = {}) {
      /** @type {{content: {text?: string, data?: string}[], isError: boolean, structuredContent?: object}} */ const {
        content,
        isError,
        structuredContent,
      } = await ask("tools/call", { name, arguments: given });
      const text = content.map((block) => block.text ?? "").join("\n");
      if (isError) throw new Error(`${name}: ${text}`);
      spent.calls++;
      spent.bytes += Buffer.byteLength(text);
      return { text, structuredContent, image: content.find((block) => block.data)?.data ?? "" };
    },
  };
}

/** Joins a desk as an owner. @param {string} path @param {string} owner @param {import("./place.js").Place} place */
export async function desk(path, owner, { env, cwd }, acknowledges = false) {
  const socket = connect(path);
  await once(socket, "connect");
  const { ask, send } = line(socket, socket, acknowledges);
  await ask("initialize", { protocol: 1, cwd, owner, env, acknowledges });
  return {
    send,
    /** @param {object} request @param {string} [key] */
    call: (request, key) => ask("call", { request, key }),
    drop: () => socket.destroy(),
  };
}
