// Tasks in libraries, each on a small page of its own.
import assert from "node:assert/strict";

async function open(trial, name, fields) {
  await trial.serve((port) => [
    process.execPath,
    `${import.meta.dirname}/serve.js`,
    name,
    port,
    `${trial.folder}/built`,
  ]);
  return trial.open(`/${name}.html`, fields);
}

/** How many of a canvas's pixels pass a test of r, g, b and a. */
const pixels = (trial, canvas, test) =>
  trial.state(`const c = document.querySelector("${canvas}"), d = c.getContext("2d").getImageData(0, 0, c.width, c.height).data;
    let n = 0; for (let i = 0; i < d.length; i += 4) { const [r, g, b, a] = d.subarray(i, i + 4); if (${test}) n++; } n`);

export const libraries = {
  async swagger(trial) {
    await open(trial, "swagger", { wait_for: "Add a pet" });
    trial.click("text=Add a pet");
    trial.click('button "Try it out"');
    trial.type("css=textarea", '{"name": "Bella"}');
    trial.click('button "Execute"', { wait_for: "stored" });
    assert.deepEqual(await (await trial.get("/echo")).json(), { stored: { name: "Bella" } });
  },

  async antd(trial) {
    await open(trial, "antd");
    trial.click('button "New user"');
    assert.match(
      trial.attempt({ action: "interact", tab: "w1", click: 'button "Save"' }).text,
      /Give a name/,
    );
    trial.type("text=Name", "Ada");
    trial.act({ into: 'combobox "Role"', select: "Owner" });
    trial.type("text=Start", "2027-03-04", { keys: ["Tab"] });
    trial.click('switch "Active"');
    trial.click('button "Save"');
    assert.deepEqual(trial.state("saved"), { name: "Ada", role: "Owner", start: "2027-03-04", active: true });
  },

  async pdf(trial) {
    await open(trial, "pdf", { wait_for: "First page" });
    assert.match(trial.act({ read: true }).value, /First page of the report/);
    trial.click('button "Next"', { wait_for: "Second page with totals" });
    assert.equal(trial.state("shown"), 2);
    assert(pixels(trial, "canvas", "b > 200 && r < 50") > 7000);
  },

  async oidc(trial) {
    await open(trial, "oidc", { wait_for: "Sign in" });
    // The need shows only in the click, which is never repeated unasked.
    if (
      trial.attempt({ action: "interact", tab: "w1", click: 'button "Sign in"' }).error?.code ===
      "wrong_engine"
    )
      trial.act({ go: "reload", click: 'button "Sign in"' });
    trial.type("css=[name=login]", "ada");
    trial.type("css=[name=password]", "any", { keys: ["Enter"] });
    trial.click('button "Continue"', { wait_for: "Signed in as ada" });
    assert.equal(trial.state("user.profile.sub"), "ada");
  },

  async excalidraw(trial) {
    await open(trial, "excalidraw", { wait_for: "Library" });
    trial.click('radio "Rectangle"');
    trial.act({ drag: "400,250", to: "600,400" });
    trial.click('radio "Arrow"');
    trial.act({ drag: "700,300", to: "900,350" });
    trial.click("700,550", { count: 2 });
    trial.act({ type: "Hello box", keys: ["Escape"] });
    assert.deepEqual(trial.state("api.getSceneElements().map((each) => each.text ?? each.type)"), [
      "rectangle",
      "arrow",
      "Hello box",
    ]);
    assert(pixels(trial, "canvas.static", "r < 100 && a > 100") > 1500);
  },

  async chart(trial) {
    await open(trial, "chart");
    const at = trial.state(
      "const { x, y } = chart.getDatasetMeta(1).data[1].getCenterPoint(); `${Math.round(x)},${Math.round(y)}`",
    );
    trial.click("css=canvas", { at });
    assert.equal(trial.state("clicked"), "June");
    assert(pixels(trial, "canvas", "r > 240 && g < 30 && a > 200") > 150);
  },

  async grid(trial) {
    assert.match((await open(trial, "grid", { wait_for: "Ford" })).snapshot, /500\d rows in all/);
    trial.type('textbox "Make Filter Input"', "Kia", { wait_gone: "Ford" });
    const sorted = trial.click("text=Price", { snapshot: "full" }).snapshot;
    const prices = trial.state(
      "grid.getRenderedNodes().sort((a, b) => a.rowIndex - b.rowIndex).map((node) => node.data.price)",
    );
    assert.match(sorted, /Price.*\[sorted ascending]/);
    assert.deepEqual(
      [...sorted.matchAll(/"Kia" \| "(\d+)"/g)].map((row) => Number(row[1])).slice(0, 8),
      prices.slice(0, 8),
    );
    trial.click(`text=${prices[0]}`, { count: 2 });
    trial.act({ type: "42", keys: ["Enter"] });
    assert.equal(trial.state("rows.filter((row) => row.price === 42 && row.make === 'Kia').length"), 1);
  },

  async monaco(trial) {
    assert.match(
      (await open(trial, "monaco", { wait_for: "const a" })).snapshot,
      /textbox "Editor content" = "const a = 1;"/,
    );
    const code = 'function f() {\n  const n: number = "text";\n  return n;\n}';
    trial.type('textbox "Editor content"', code);
    assert.equal(trial.state("editor.getValue()"), code);
    trial.act({
      script:
        "while (!document.querySelector('.squiggly-error')) await new Promise((go) => setTimeout(go, 100))",
    });
    trial.act({ keys: ["F8"], wait_for: "is not assignable to type" });
  },
};
