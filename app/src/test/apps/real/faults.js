// Runs `check` on each real application as its task leaves it, and again after planting faults.
// A plant is [the kind to expect, a CSS selector, the style that breaks it].
const LONG =
  "white-space: nowrap; overflow: hidden; text-overflow: clip; display: inline-block; min-width: 0; max-width: 34px";

const plants = {
  swagger: [
    ["overflow", ".info", "width: 1700px"],
    ["clipped", ".opblock-summary-description", `${LONG}; flex: none`],
  ],
  antd: [["overflow", "#root button", "width: 40px; justify-content: start"]],
  oidc: [["overflow", "#root", "margin-left: 1240px; width: 300px"]],
  pdf: [["covered", "#root > div", "margin-top: -24px"]],
  grid: [["covered", ".ag-header-row-column", "z-index: 9; height: 120px; background: white"]],
  "node-red": [["clipped", "#red-ui-header-button-deploy span", LONG]],
  storybook: [["overlap", "#storybook-explorer-tree a", "margin-top: -22px"]],
  vitepress: [
    ["overlap", ".vp-doc p", "margin-top: -26px"],
    ["clipped", ".vp-doc h1", "height: 18px; overflow: hidden"],
    ["broken_image", ".vp-doc", "background-image: url(http://localhost:65001/gone.png)"],
  ],
  django: [
    ["overflow", "#changelist-search", "min-width: 1600px"],
    ["covered", "#header", "position: relative; z-index: 9; padding-bottom: 110px; margin-bottom: -110px"],
    ["overlap", "#result_list th.field-username a", "position: relative; top: -34px"],
  ],
  jupyter: [["clipped", ".lm-MenuBar-itemLabel", LONG.replace("34px", "12px")]],
  streamlit: [
    ["overlap", "h1", "margin-bottom: -64px"],
    ["accessibility", "h1", "color: #eee"],
  ],
  gitea: [
    ["overflow", ".file-view", "white-space: nowrap; width: 1800px; overflow: visible"],
    ["broken_image", "img.avatar", "content: normal"],
    ["covered", ".repo-header", "position: relative; z-index: 9; padding-bottom: 60px; margin-bottom: -60px"],
  ],
};

const key = ({ kind, ref }) => `${kind} ${ref}`;

export function tryCheck(trial, name) {
  const check = (sizes) => trial.act({ check: sizes, timeout: 120 }).faults;
  const untouched = check(["1280x800", "390x844"]);
  for (const { kind, size, text } of untouched)
    if (kind !== "accessibility") console.log(`  untouched, ${kind} at ${size}: ${text}`);
  for (const [kind, selector, style] of plants[name] ?? []) {
    const before = new Set(check(true).map(key));
    trial.state(`const planted = [...document.querySelectorAll(${JSON.stringify(selector)})].filter((each) => each.offsetWidth).slice(0, 2);
      if (!planted.length) throw new Error("nothing to plant it in");
      const styles = planted.map((each) => each.style.cssText);
      for (const each of planted) {
        each.style.cssText += ${JSON.stringify(`;${style.replaceAll(";", " !important;")} !important`)};
        if (each.localName === "img") each.src = "http://localhost:65001/gone.png";
      }
      await new Promise((go) => setTimeout(go, 500))`);
    const found = check(true).find((fault) => fault.kind === kind && !before.has(key(fault)));
    console.log(`  planted ${kind} in ${selector}: ${found ? `found, ${found.text}` : "MISSED"}`);
    if (!found && trial.options.pictures)
      trial.attempt({
        action: "screenshot",
        tab: trial.tab,
        out: `${trial.options.pictures}/${name}-missed-${kind}.jpg`,
      });
    trial.state("planted.forEach((each, i) => (each.style.cssText = styles[i]))");
  }
}
