// The connection to the desk. It keeps no process alive, and is made again when a desk comes back.
import net from "node:net";
import { isMainThread } from "node:worker_threads";

const RETRY_MILLIS = 500;
const MOST_WAITING = 200;
const { setTimeout } = globalThis;

/** @type {net.Socket | undefined} */
let socket;
/** @type {string[]} */
let waiting = [];

/** @param {object} message */
export function send(message) {
  const line = `${JSON.stringify(message)}\n`;
  if (socket) socket.write(line);
  else if (waiting.length < MOST_WAITING) waiting.push(line);
}

/** @param {string} path @param {(asked: any) => object} answer */
export function connect(path, answer) {
  let rest = "";
  const attempt = net.connect(path).unref().setEncoding("utf8");
  attempt.on("connect", () => {
    socket = attempt;
    send({ pid: process.pid, worker: !isMainThread });
    for (const line of waiting) attempt.write(line);
    waiting = [];
  });
  attempt.on("data", (text) => {
    const lines = (rest + text).split("\n");
    rest = lines.pop() ?? "";
    for (const asked of lines.map((line) => JSON.parse(line))) {
      try {
        send({ answer: asked.ask, ...answer(asked) });
      } catch (error) {
        send({ answer: asked.ask, problem: String(error) });
      }
    }
  });
  attempt.on("error", () => {});
  attempt.on("close", () => {
    socket = undefined;
    setTimeout(() => connect(path, answer), RETRY_MILLIS).unref();
  });
}
