import assert from "node:assert";
import { setTimeout as sleep } from "node:timers/promises";

export async function until(what, holds, explain = () => "") {
  for (const end = Date.now() + 60_000; !(await holds()); await sleep(25))
    assert(Date.now() < end, `Timed out: ${what}\n${Date.now() < end ? "" : explain()}`);
}
