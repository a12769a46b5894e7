// Does a task in Playwright with no flow, and writes down all that a person would see of it, and after a reload what was stored.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { entering } from "./tasks.js";

const read = () => ({
  lines: [
    location.pathname + location.search.replace(/.+/, "?"),
    ...document.body.innerText.split("\n").filter((line) => line.trim()),
    ...[...document.querySelectorAll("input:not([type=hidden])")].map(
      (field) => `${field.name}=${field.value}`,
    ),
  ],
  items: [...document.querySelectorAll("li")].map((item) => item.innerText),
});

function beyond(lines, others) {
  const left = [...others];
  return lines.filter((line) => !(left.includes(line) && left.splice(left.indexOf(line), 1)));
}

export async function oracle() {
  const browser = await chromium.launch(config.use.launchOptions);
  let runs = 0;

  /** `changes` has what each step changed; `rest` all that showed outside lists, which earlier runs fill. */
  async function transcript(url, steps) {
    const entry = `Entry${[...String(++runs)].map((digit) => "abcdefghij"[digit]).join("")}z`;
    const page = await browser.newPage();
    page.setDefaultTimeout(5000);
    const pending = new Set();
    let busy = Date.now();
    const ended = (request) => pending.delete(request) && (busy = Date.now());
    page.on("request", (request) => request.resourceType() === "eventsource" || pending.add(request));
    page.on("requestfinished", ended).on("requestfailed", ended);
    const [changes, rest] = [[], []];
    let [last, earlier] = [];
    async function note(quiet) {
      busy = Date.now();
      for (
        const limit = Date.now() + 15_000;
        Date.now() < limit && (pending.size || Date.now() - busy < quiet);
      )
        await sleep(25);
      await page.evaluate(() => new Promise((done) => requestIdleCallback(done, { timeout: 1000 })));
      const { lines, items } = await page.evaluate(read);
      earlier ??= items;
      if (last) changes.push([beyond(lines, last), beyond(beyond(last, lines), earlier)]);
      rest.push(beyond(lines, items));
      last = lines;
    }
    try {
      await page.goto(url, { timeout: 60_000 });
      await note(500);
      for (const { type, click, choose, reload, role, until } of entering(steps, entry)) {
        if (type) await page.getByLabel(type[0], { exact: true }).fill(type[1]);
        if (click) await page.getByRole(role ?? "button", { name: click, exact: true }).click();
        if (choose) await page.getByRole("combobox", { name: choose[0] }).click();
        if (choose) await page.getByRole("option", { name: choose[1] }).click();
        if (reload) await page.reload({ timeout: 60_000 });
        if (until) await page.getByText(until).first().waitFor({ state: "attached" });
        await note(type ? 0 : reload ? 500 : 200);
      }
    } catch (error) {
      changes.push(`stopped: ${error.message.split("\n")[0]}`);
    } finally {
      await page.close();
    }
    const plain = (value) => JSON.stringify(value).replaceAll(entry, "ENTRY");
    return { changes: plain(changes), rest: plain(rest) };
  }
  return { transcript, close: () => browser.close() };
}
