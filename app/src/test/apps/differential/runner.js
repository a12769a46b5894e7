// Runs the cases of BehaviourTest in a page, in its frames and in its workers. It sees the same cases on both engines.
const SCRIPT = globalThis.document?.currentScript.src ?? location.href;

/** The frames and workers that have been made, by their spec. */
const children = new Map();

function listenOn(target) {
  target.addEventListener("message", async ({ data, ports }) => {
    if (ports[0]) ports[0].postMessage(await run(data));
  });
}

/** A spec is "worker", "srcdoc", "sandbox" or a runner's address. The result sends the child a case. */
async function makeChild(spec) {
  if (spec === "worker") {
    const worker = new Worker(new URL("/runner.js", globalThis.origin));
    return (message, port) => worker.postMessage(message, [port]);
  }
  const frame = document.createElement("iframe");
  if (spec === "sandbox") frame.sandbox = "allow-scripts allow-forms";
  if (spec === "srcdoc") frame.srcdoc = `<script src="${SCRIPT}"></script>`;
  else frame.src = spec === "sandbox" ? "/runner" : spec;
  await loaded(frame);
  return (message, port) => frame.contentWindow.postMessage(message, "*", [port]);
}

function loaded(element, attach = true) {
  return new Promise((resolve) => {
    element.onload = element.onerror = (event) => resolve(event.type);
    if (attach) document.documentElement.append(element);
  });
}

function element(tag, { credentials, mode, referrerPolicy }, properties) {
  const made = document.createElement(tag);
  if (mode === "cors") made.crossOrigin = credentials === "include" ? "use-credentials" : "anonymous";
  return Object.assign(made, { referrerPolicy }, properties);
}

const bodyOf = ({ method }) => (method === "GET" ? undefined : "a=1");

function xhr(c, asynchronous) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(c.method, c.url, asynchronous);
    request.withCredentials = c.credentials === "include";
    for (const [name, value] of Object.entries(c.headers)) request.setRequestHeader(name, value);
    request.onloadend = () =>
      resolve(
        request.status
          ? `${request.status} ${request.responseText} ${request.responseURL === c.url}`
          : "failed",
      );
    try {
      request.send(bodyOf(c));
    } catch {
      resolve("failed");
    }
  });
}

function form({ method, url }, target) {
  const made = Object.assign(document.createElement("form"), { method, action: url, target });

  made.innerHTML = "<input name=a value=1>";
  document.documentElement.append(made);
  made.submit();
}

const kinds = {
  async fetch(c) {
    const { url, method, credentials, mode, referrerPolicy, headers } = c;
    const response = await fetch(url, {
      method,
      credentials,
      mode,
      referrerPolicy,
      headers,
      body: bodyOf(c),
    });
    return `${response.type} ${response.status} ${await response.text()} ${response.headers.get("vary")}`;
  },
  xhr: (c) => xhr(c, true),
  syncXhr: (c) => xhr(c, false),
  events: (c) =>
    new Promise((resolve) => {
      const source = new EventSource(c.url, { withCredentials: c.credentials === "include" });
      source.onmessage = source.onerror = (event) => {
        source.close();
        resolve(`${event.type} ${source.url === c.url}`);
      };
    }),
  async beacon(c) {
    const queued = navigator.sendBeacon(c.url, "a=1");
    await fetch(new URL(`/arrived?case=${c.id}`, SCRIPT), { mode: "no-cors" });
    return queued;
  },
  image: (c) => loaded(element("img", c, { src: c.url }), false),
  script: (c) => loaded(element("script", c, { src: c.url })),
  module: (c) => loaded(element("script", c, { type: "module", src: c.url })),
  import: async (c) => (await import(c.url)) && "imported",
  style: (c) => loaded(element("link", c, { rel: "stylesheet", href: c.url })),
  frame: (c) =>
    loaded(Object.assign(document.createElement("iframe"), { referrerPolicy: c.referrerPolicy, src: c.url })),
  async form(c) {
    const frame = Object.assign(document.createElement("iframe"), { name: c.id });
    await loaded(frame);
    const answered = loaded(frame, false);
    form(c, c.id);
    return answered;
  },
  socket: (c) =>
    new Promise((resolve) => {
      const seen = [];
      const note = (event) =>
        event.blockedURI === c.url && seen.push(`${event.effectiveDirective} ${event.disposition}`);
      document.addEventListener("securitypolicyviolation", note);
      const socket = new WebSocket(c.url, c.protocols);
      socket.onopen = () => seen.push(`open ${socket.protocol}`);
      socket.onmessage = () => socket.close(c.closeCode);
      const end = (how) => setTimeout(() => resolve([...seen.sort(), how].join()), 50);
      socket.onerror = () => end("error");
      socket.onclose = (event) => event.wasClean && end(event.code);
    }),
  cookie(c) {
    if (c.cookie) document.cookie = c.cookie;
    return document.cookie;
  },
  /** Leaves for a case's address. The page there carries on with the next one. */
  leave(c) {
    document.head.append(
      Object.assign(document.createElement("meta"), { name: "referrer", content: c.referrerPolicy }),
    );
    if (c.method === "POST") return form(c, "_top");
    const link = Object.assign(document.createElement("a"), { href: c.url });
    document.documentElement.append(link);
    return link.click();
  },
};

async function run(c) {
  const [spec, ...rest] = c.from;
  try {
    if (!spec) return String(await kinds[c.kind](c));
    if (!children.has(spec)) children.set(spec, makeChild(spec));
    const send = await children.get(spec);
    const { port1, port2 } = new MessageChannel();
    send({ ...c, from: rest }, port2);
    return await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  } catch (problem) {
    return problem.name === "SecurityError" ? "forbidden" : "failed";
  }
}

/** What each case saw, by its id. */
globalThis.runAll = async (cases) => {
  const seen = {};
  const next = async () => {
    for (let c = cases.shift(); c; c = cases.shift())
      seen[c.id] = await Promise.race([
        run(c),
        new Promise((resolve) => setTimeout(resolve, 10_000, "no answer")),
      ]);
  };
  await Promise.all([next(), next(), next(), next()]);
  return seen;
};
globalThis.run = run;
listenOn(globalThis);
