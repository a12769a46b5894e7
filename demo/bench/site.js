// The pages that every tool is given, on loopback. The server keeps what forms send, as proof of work.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

export const CAUSE = "database is locked";

/** @param {number} count */
const rows = (count) =>
  `<table><tr><th>Name<th>Mail<th>Sum<th></tr>${Array.from({ length: count }, (_, i) => `<tr><td>Customer ${i + 1}<td>c${i + 1}@example.com<td>${(i * 37) % 500}<td><button>Edit ${i + 1}</button>`).join("")}</table>`;

export async function site() {
  const app = execFileSync(
    "node_modules/.bin/esbuild",
    ["app.jsx", "--bundle", "--minify", "--jsx=automatic"],
    { cwd: fileURLToPath(new URL(".", import.meta.url)) },
  );
  /** @type {string[]} */
  const signedUp = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    /** @param {number} status @param {string} type @param {string | Buffer} body */
    const send = (status, type, body) => response.writeHead(status, { "content-type": type }).end(body);
    /** @param {string} body */
    const page = (body) =>
      send(
        200,
        "text/html; charset=utf-8",
        `<!doctype html><title>Bench</title><link rel=icon href="data:,"><body style="font-family:sans-serif">${body}`,
      );
    if (pathname === "/app.js") send(200, "text/javascript", app);
    else if (pathname === "/api/order") send(500, "application/json", JSON.stringify({ error: CAUSE }));
    else if (pathname === "/rows") page(rows(Number(searchParams.get("count"))));
    else if (pathname === "/spinner")
      page(
        "<style>@keyframes turn { to { rotate: 1turn } }</style><p style='width:3em;animation:turn 1s linear infinite'>Wait</p><canvas id=dial></canvas><script>(function draw(t) { dial.getContext('2d').fillRect(t % 300, 0, 1, 9); requestAnimationFrame(draw); })(0)</script>",
      );
    else if (pathname === "/form")
      page(
        "<form action=/thanks><label>Name <input name=name></label><label>Mail <input name=mail></label><button>Sign up</button></form>",
      );
    else if (pathname === "/thanks")
      page(`<p>Thank you, number ${signedUp.push([...searchParams.values()].join(" "))}.`);
    else page("<div id=root></div><script src=/app.js></script>");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`,
    signedUp,
  };
}
