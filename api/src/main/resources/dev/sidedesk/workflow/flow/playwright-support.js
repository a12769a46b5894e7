// What follows does for this test what a flow's replay does. In texts, * stands for anything.
/* global expect, BASE_URL, SAVED_URL, READ_VIEW */
/* exported follow, mock, begin, expectChanges */

const NUMBER = String.raw`(?:(?<!\w)-)?\d+(?:[.,]\d+)*`;
const PASSING = /loading|saving|sending|please wait|connecting|running|busy|starting|…|\.\.\./i;
const escape = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const squeeze = (text) => text.replace(/\s+/g, "").toLowerCase();
const glob = (pattern) => new RegExp(`^${pattern.split(/\*+/).map(escape).join(".*")}$`, "s");
const fits = (text, saved) => glob(squeeze(saved)).test(squeeze(text));
const pathOf = (address) => address.replace(/^\w+:\/\/[^/]*|\?[^#]*|#.*[=&].*|#$/g, "");
const pause = (ms) => new Promise((done) => setTimeout(done, ms));

/** What the test knows of each page. */
const records = new WeakMap();

/** Follows the requests, dialogs and failures of a context's pages, and answers their mocks. */
async function follow(context, failures, { exceptions = false, errors = [], mocks = false } = {}) {
  const attach = (page) => {
    const record = {
      pending: new Map(),
      busy: 0,
      sent: [],
      said: [],
      rules: [],
      views: new Map(),
      last: null,
    };
    records.set(page, record);
    const ended = (request) => record.pending.delete(request) && (record.busy = Date.now());
    page.on("request", (request) => {
      record.sent.push(request);
      if (!/eventsource|websocket|media|image/.test(request.resourceType()))
        record.pending.set(request, Date.now());
    });
    page.on("requestfinished", ended).on("requestfailed", ended);
    page.on("framenavigated", () => (record.busy = Date.now()));
    page.on(
      "pageerror",
      (error) => exceptions || /ResizeObserver loop/.test(error.message) || failures.push(error.message),
    );
    page.on("response", (response) => {
      const what = `${response.request().method()} ${pathOf(response.url())} ${response.status()}`;
      const own = URL.parse(response.url())?.hostname === URL.parse(page.url())?.hostname;
      if (response.status() >= 500 && own && !errors.some((known) => fits(what, known))) failures.push(what);
    });
    page.on("dialog", (dialog) => {
      record.said.push(dialog.message());
      const accepts = record.answer !== undefined || /alert|beforeunload/.test(dialog.type());
      return (accepts ? dialog.accept(record.answer || dialog.defaultValue()) : dialog.dismiss()).catch(
        () => {},
      );
    });
  };
  context.pages().forEach(attach);
  context.on("page", attach);
  if (mocks) await context.route(/./, (route) => answer(route, context));
  return context;
}

/** Sets a page's mock rules, which its popups follow too. */
function mock(page, rules) {
  const moved = (url) => url.replace(new URL(SAVED_URL).host, new URL(BASE_URL).host);
  records.get(page).rules = rules.map((rule) => ({ ...rule, url: moved(rule.url) }));
}

async function answer(route, context) {
  const request = route.request();
  let pages = context.pages();
  try {
    const page = request.frame().page();
    pages = [page, await page.opener()];
  } catch {
    // A popup's first request, and a service worker's, has no frame.
  }
  const url = request.url();
  const forms = [url, url.replace(/^\w+:\/\//, ""), url.replace(/^\w+:\/\/[^/]*/, "")].flatMap((form) => [
    form,
    form.split("?")[0],
  ]);
  const rule = pages
    .flatMap((page) => records.get(page)?.rules ?? [])
    .find(
      (each) =>
        each.times !== 0 &&
        (each.method ?? request.method()) === request.method() &&
        (each.url.includes("*") ? forms.some((form) => glob(each.url).test(form)) : url.includes(each.url)),
    );
  if (rule?.times) rule.times--;
  if (rule?.delay) await pause(rule.delay * 1000);
  return rule?.fail ? route.abort() : rule?.response ? route.fulfill(rule.response) : route.fallback();
}

/** Waits until a page has its scripts and has run them, so that it is hydrated, and for a moment for its other requests. */
async function settle(page) {
  const record = records.get(page);
  const awaited = ([request, since]) =>
    Date.now() - since < (/script|document/.test(request.resourceType()) ? 30_000 : 2000);
  for (const limit = Date.now() + 30_000; Date.now() < limit && !page.isClosed(); await pause(25)) {
    await page
      .evaluate(
        () => new Promise((done) => (globalThis.requestIdleCallback ?? setTimeout)(done, { timeout: 500 })),
      )
      .catch(() => {});
    const loading = [...record.pending.keys(), record.sent.at(-1)].some(
      (request) => request?.resourceType() === "script",
    );
    if (![...record.pending].some(awaited) && Date.now() - record.busy > (loading ? 300 : 50)) return;
    if (!loading && Date.now() > limit - 27_000) return;
  }
}

async function look(page) {
  const views = await Promise.all(
    page.frames().map((frame) => frame.evaluate(`(${READ_VIEW})()`).catch(() => "")),
  );
  const marked = views.join("").split("\n");
  const lines = marked.filter((line) => /^[^=]/.test(line)).map((line) => line.slice(1));
  const fields = marked.filter((line) => line.startsWith("=")).map((line) => line.slice(1).split("\t"));
  const text = lines.join("\n");
  return {
    path: pathOf(page.url()),
    lines,
    messages: marked.filter((line) => line.startsWith("!")).map((line) => line.slice(1)),
    fields,
    text,
    all: [text, ...fields.map((field) => field.join(": "))].join("\n"),
  };
}

function remember(page, view) {
  Object.assign(records.get(page), { last: view }).views.set(view.path, view);
  return view;
}

/** Starts a step: notes how the settled page looks. `dialog` is the answer to its dialogs, which are else dismissed. */
async function begin(page, dialog) {
  await settle(page);
  Object.assign(records.get(page), { sent: [], said: [], answer: dialog });
  remember(page, await look(page));
}

/** How often a page has a text, as whole words and numbers. */
function count(text, page) {
  const wanted = squeeze(text);
  const inner = wanted
    .split(/\*+/)
    .filter(Boolean)
    .map((part) => [...part].map(escape).join(" *"))
    .join(".{0,100}?");
  const before = /^\d/.test(wanted)
    ? String.raw`(?<!\d|\d[.,])`
    : /^\p{Ll}/u.test(wanted)
      ? String.raw`(?<!\p{Ll})`
      : "";
  const after = /\d$/.test(wanted)
    ? String.raw`(?![.,]?\d)`
    : /\p{Ll}$/u.test(wanted)
      ? String.raw`(?!\p{Ll})`
      : "";
  return (
    page
      .toLowerCase()
      .replace(/\s/g, " ")
      .match(new RegExp(before + inner + after, "gu"))?.length ?? 0
  );
}

/** The numbers of each place where a page has a text that differs from this one only in numbers and plurals. */
function readings(text, page) {
  const tokens = text.toLowerCase().match(new RegExp(String.raw`${NUMBER}|\p{L}+|\S`, "gu"));
  const pattern = tokens.map((token) =>
    /\d/.test(token)
      ? String.raw`(?<![\d.,])(${NUMBER})(?![.,]?\d)`
      : token === "*"
        ? ".{0,100}?"
        : /\p{L}/u.test(token)
          ? `${token.replace(/(?<=.)s$/, "")}s?`
          : escape(token),
  );
  const valueOf = (number) => Number(number.replace(/,(?=\d{3}$)|[.,](?=.*[.,])/g, "").replace(",", "."));
  return [...page.toLowerCase().matchAll(new RegExp(pattern.join(String.raw`\s*`), "gu"))].map((found) =>
    found.slice(1).map(valueOf),
  );
}

/** The readings that one page has more often than another. */
function beyond(text, page, other) {
  const left = readings(text, other).map(String);
  return readings(text, page).filter(
    (each) => !(left.includes(`${each}`) && left.splice(left.indexOf(`${each}`), 1)),
  );
}

/** NAME=VALUE for each field of a body of JSON or a form. Any other body is one text. */
function fieldsOf(body) {
  const leaves = (path, json) =>
    Array.isArray(json)
      ? json.flatMap((item) => leaves(`${path}[]`, item))
      : json && typeof json === "object"
        ? Object.entries(json).flatMap(([key, value]) => leaves(path ? `${path}.${key}` : key, value))
        : [`${path}=${json}`];
  if (body.startsWith("--"))
    return [...body.matchAll(/; name="([^"\r\n]*)"\r\n\r\n(.*?)\r\n--/gs)].map(
      (part) => `${part[1]}=${part[2]}`,
    );
  try {
    if (/^\s*[[{]/.test(body)) return leaves("", JSON.parse(body));
  } catch {
    // It only looked like JSON.
  }
  return body.split("&").every((pair) => /^[^\s=]+=\S*$/.test(pair))
    ? [...new URLSearchParams(body)].map((pair) => pair.join("="))
    : [body];
}

/** The expected changes that have not happened between two views. */
function missing(expected, record, before, now) {
  const base = before.path === now.path ? before : (record.views.get(now.path) ?? before);
  const change = (from, to) => `${to.map((number, i) => (number - from[i]).toFixed(6))}`;
  const rules = {
    sent: (wanted) => {
      const [, method, path, field] = /^(\S+) +(\S+) +(.*)/s.exec(wanted.trim());
      const alike = record.sent.filter(
        (each) => each.method() === method && fits(pathOf(each.url()), path.replace(/^\/?/, "/")),
      );
      return alike.some((each) =>
        each.postData() === null
          ? /^multipart/.test(each.headers()["content-type"])
          : fieldsOf(each.postData()).some((sent) => fits(sent, field)),
      );
    },
    text: (text) =>
      count(text, now.text) > 0 ||
      (expected.fields && count(text, now.all) > 0) ||
      (/\d/.test(text) &&
        base.path === now.path &&
        readings(text, base.text).length > 0 &&
        beyond(text, now.text, base.text).length > 0),
    first: (text) => {
      const above = (line, { lines }) => lines[lines.indexOf(line) - 1];
      const message = now.messages.find((line) => count(text, line) > 0 && !before.lines.includes(line));
      const replaced = (old) => !now.lines.includes(old) && above(old, before) === above(message, now);
      return (
        !message ||
        before.path !== now.path ||
        !before.messages.some((old) => replaced(old) && !/\d/.test(old) && !PASSING.test(old))
      );
    },
    announced: (text) => count(text, now.text) > 0 || record.said.some((said) => count(text, said) > 0),
    dialogs: (text) => record.said.some((said) => count(text, said) > 0),
    more: (text) => count(text, now.text) > count(text, base.text),
    kept: (text) => count(text, now.text) >= count(text, base.text),
    gone: (text) => count(text, now.text) < Math.max(1, count(text, base.text)),
    numbers: ({ from, to }) => {
      const [[start], [end]] = [readings(to, from), readings(to, to)];
      const went = beyond(to, base.all, now.all);
      return beyond(to, now.all, base.all).some(
        (came) => `${came}` === `${end}` || went.some((each) => change(each, came) === change(start, end)),
      );
    },
    values: ([label, value]) => now.fields.some((field) => fits(field[0], label) && fits(field[1], value)),
    order: (texts) =>
      now.lines.reduce(
        (found, line) => found + (found < texts.length && count(texts[found], line) > 0),
        0,
      ) === texts.length,
  };
  const lists = {
    ...expected,
    values: Object.entries(expected.values ?? {}),
    order: expected.order && [expected.order],
  };
  return Object.entries(rules).flatMap(([kind, holds]) =>
    (lists[kind] ?? []).filter((each) => !holds(each)).map((each) => `${kind}: ${JSON.stringify(each)}`),
  );
}

/** Waits until a page has changed as expected since its step began, or else since its last step ended. */
async function expectChanges(page, expected, timeout = 5000) {
  const record = records.get(page);
  const before = record.last ?? { path: "", lines: [], messages: [], fields: [], text: "", all: "" };
  // A message may be gone again by the time that the page has settled.
  if (expected.announced) record.said.push((await look(page)).text);
  await settle(page);
  let now;
  await expect
    .poll(async () => missing(expected, record, before, (now = await look(page))), {
      timeout,
      intervals: [50],
    })
    .toEqual([]);
  remember(page, now);
}
