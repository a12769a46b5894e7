// Stands before an application and plants what the JSON file PLANT says, read at each request. Arguments: PORT TARGET PLANT
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";

const [port, target, file] = process.argv.slice(2);

/** These run in the page. */
const inPage = {
  dead(text) {
    const swallow = (event) =>
      event.target.closest?.("button, a, input, label, [role]")?.outerHTML.includes(text) &&
      (event.stopImmediatePropagation(), event.preventDefault());
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
      globalThis.addEventListener(type, swallow, true);
  },
  missing(text) {
    const { document, MutationObserver } = globalThis;
    new MutationObserver(() => {
      for (const walker = document.createTreeWalker(document, 4); walker.nextNode();)
        if (walker.currentNode.data.includes(text) && walker.currentNode.parentNode.localName !== "script")
          walker.currentNode.data = "";
    }).observe(document, { subtree: true, childList: true, characterData: true });
  },
  route([from, to]) {
    const { history } = globalThis;
    for (const name of ["pushState", "replaceState"]) {
      const own = history[name].bind(history);
      history[name] = (state, title, url) => own(state, title, url && String(url).replace(from, to));
    }
  },
  restyle(css) {
    const { document, MutationObserver } = globalThis;
    document.head.append(Object.assign(document.createElement("style"), { textContent: css }));
    // A class before the others, and an element before the others, change every selector made from the structure.
    const mark = () =>
      document
        .querySelectorAll("button:not(.restyled), a:not(.restyled)")
        .forEach((each) => each.setAttribute("class", `restyled ${each.getAttribute("class") ?? ""}`));
    new MutationObserver(mark).observe(document, { subtree: true, childList: true });
    globalThis.addEventListener("DOMContentLoaded", () =>
      document.body.prepend(document.createElement("div")),
    );
  },
};

const server = createServer((asked, answer) => {
  const plant = JSON.parse(readFileSync(file, "utf8"));
  if (plant.fail && new RegExp(plant.fail).test(`${asked.method} ${asked.url}`))
    return answer.writeHead(500).end("planted");
  const headers = { ...asked.headers, "accept-encoding": "identity" };
  const onward = request(
    { host: "127.0.0.1", port: target, path: asked.url, method: asked.method, headers },
    async (got) => {
      if (plant.redirect && got.headers.location)
        got.headers.location = got.headers.location.replace(new RegExp(plant.redirect[0]), plant.redirect[1]);
      const kind = Object.keys(inPage).find((name) => plant[name]);
      if (!kind || !got.headers["content-type"]?.includes("text/html"))
        return got.pipe(answer.writeHead(got.statusCode, got.headers));
      const script = `<script>(function ${inPage[kind]})(${JSON.stringify(plant[kind])})</script>`;
      const html = Buffer.concat(await got.toArray()).toString();
      delete got.headers["content-length"];
      answer
        .writeHead(got.statusCode, got.headers)
        .end(
          html.replace(
            /<head.*?>|<meta charset.*?>|<!doctype html>(?![^]*<head)/i,
            (start) => start + script,
          ),
        );
    },
  );
  asked.pipe(onward).on("error", () => answer.destroy());
});
server.on("upgrade", ({ method, url, headers }, socket, head) => {
  const onward = connect(target, "127.0.0.1");
  onward.write(
    `${method} ${url} HTTP/1.1\r\n${Object.entries(headers)
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join("")}\r\n`,
  );
  onward.write(head);
  socket
    .on("error", () => onward.destroy())
    .pipe(onward)
    .on("error", () => socket.destroy())
    .pipe(socket);
});
server.listen(port, "127.0.0.1", () => console.log("ready"));
