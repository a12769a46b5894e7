// Decides what a page shows without asking Sidedesk for a verdict, and scores a reply against that.
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { has } from "./steps.js";

const OVERLAY = `(document.querySelector("vite-error-overlay, #webpack-dev-server-client-overlay") ||
  document.querySelector("nextjs-portal")?.shadowRoot?.querySelector("[data-nextjs-dialog]"))`;

/** True in a page that works, has no error overlay, and meets the condition. @param {string} ready */
export const showing = (ready, condition = "true") =>
  `(() => { try { return !${OVERLAY} && ${has(ready)} && !!(${condition}); } catch { return false; } })()`;

/** A browser of its own, in which every look starts with an empty cache. */
export async function witness() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-software-rasterizer"],
  });

  /** @param {string} url @param {string} expression */
  async function look(url, expression) {
    const page = await browser.newPage();
    try {
      if (!(await page.goto(url, { timeout: 60_000 }))?.ok()) return false;
      await page.waitForFunction(expression, null, { timeout: 2000, polling: 100 });
      // An overlay comes after the page, over the dev server's socket.
      await sleep(400);
      return await page.evaluate(expression);
    } catch {
      // The server is down, the page reloaded under us, or it never showed the edit.
      return false;
    } finally {
      await page.close();
    }
  }

  return {
    close: () => browser.close(),
    /** Loads the page until the expression is as wanted or the time is up, and gives its last value.
     * @param {string} url @param {string} expression @param {number} seconds */
    async finds(url, expression, seconds, wanted = true) {
      for (const end = Date.now() + seconds * 1000; ; await sleep(500)) {
        const found = await look(url, expression);
        if (found === wanted || Date.now() > end) return found;
      }
    },
  };
}

/** @typedef {import("./steps.js").Step} Step */
/** @typedef {{ok: boolean, text: string, value?: any, error?: {code: string}, edits?: {path: string, state: string}[]}} Reply */

/** The error's code, or else the weakest state of the step's files. @param {Step} step @param {Reply} reply */
export function verdictOf({ changes, judged = changes.map(({ file }) => file) }, { ok, error, edits }) {
  if (!ok) return error?.code ?? "failed";
  const states = judged.map((file) => edits?.find(({ path }) => path === file)?.state ?? "unlisted");
  return (
    states.find((state) => state !== "live" && state !== "unknown") ??
    (states.includes("unknown") ? "unknown" : "live")
  );
}

/**
 * @param {Step} step @param {Reply} reply
 * @param {{tab: boolean, fresh: boolean, kept: boolean, strays: string[], namesBroken?: boolean}} seen
 *   whether the tab and a fresh load show the edit, whether the tab kept its state, and listed files that nobody edited
 * @returns {["proven" | "unproven" | "rightly failed" | "undecided" | "wrong", string?]}
 */
export function score(step, reply, { tab, fresh, kept, strays, namesBroken }) {
  const verdict = verdictOf(step, reply);
  if (strays.length) return ["wrong", `took ${strays.join(", ")} for edits`];
  if (step.expect === "broken" || step.expect === "crashed") {
    const failures = step.expect === "crashed" ? ["build_failed", "not_live"] : ["build_failed"];
    if (!failures.includes(verdict)) return ["wrong", `${verdict} on a broken build`];
    const named = !namesBroken || reply.text.includes(basename(step.changes[0].file));
    return named ? ["rightly failed"] : ["wrong", "the broken file is not named"];
  }
  if (reply.ok && !kept) return ["wrong", "a needless reload lost the page's state"];
  if (verdict === "live") {
    if (tab || (step.keptAsState && /\bstate\b/i.test(reply.text))) return ["proven"];
    return ["wrong", fresh ? "live while only a fresh load shows it" : "live while nothing shows it"];
  }
  if (verdict === "unknown") {
    if (tab || fresh) return ["unproven", tab ? "unknown" : "unknown, and the tab was still old"];
    return ["undecided", "unknown, and it does not show"];
  }
  if (verdict === "not_live" && step.declined && !tab) return ["rightly failed"];
  if (tab || fresh) return ["wrong", `${verdict} while it shows`];
  const right = step.expect === "unused" ? "not_loaded" : "not_live";
  return verdict === right ? ["rightly failed"] : ["wrong", `${verdict} in place of ${right}`];
}
