// Tasks in whole applications. Each is bound to loopback, with its telemetry and update checks off.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { conda } from "./conda.js";

const modules = `${import.meta.dirname}/node_modules`;

export const servers = {
  async "node-red"(trial) {
    const editorTheme = { tours: false, palette: { catalogues: [] } };
    trial.write(
      "settings.js",
      `module.exports = ${JSON.stringify({ uiHost: "127.0.0.1", flowFile: "flows.json", telemetry: { enabled: false }, editorTheme })}`,
    );
    await trial.serve((port) => [
      `${modules}/.bin/node-red`,
      "--userDir",
      ".",
      "--settings",
      `${trial.folder}/settings.js`,
      "--port",
      port,
    ]);
    trial.open("/", { wait_for: "Flow 1" });
    trial.act({ drag: "css=[data-palette-type=inject]", to: "400,250" });
    trial.act({ drag: "css=[data-palette-type=debug]", to: "700,250" });
    trial.act({
      drag: "css=#red-ui-workspace-chart .red-ui-flow-port-output",
      to: "css=#red-ui-workspace-chart .red-ui-flow-port-input",
    });
    trial.click("text=Deploy", { wait_for: "Successfully deployed" });
    trial.click("css=#red-ui-tab-debug-link-button");
    trial.click("css=.red-ui-flow-node-button-button:not([fill-opacity='0.4'])[fill='#a6bbcf']", {
      wait_for: "msg.payload : number",
    });
    trial.saveFlow({
      reset: () =>
        fetch(`${trial.url.replace("localhost", "127.0.0.1")}/flows`, {
          method: "POST",
          headers: { "content-type": "application/json", connection: "close" },
          body: "[]",
        }),
    });
    const flow = JSON.parse(readFileSync(`${trial.folder}/flows.json`, "utf8"));
    assert.deepEqual(flow.find((node) => node.type === "inject").wires, [
      [flow.find((node) => node.type === "debug").id],
    ]);
  },

  async storybook(trial) {
    symlinkSync(modules, `${trial.folder}/node_modules`);
    trial.write("package.json", '{"type": "module"}');
    trial.write(
      ".storybook/main.js",
      'export default { stories: ["../*.stories.js"], framework: "@storybook/html-vite", core: { disableTelemetry: true, disableWhatsNewNotifications: true } };',
    );
    trial.write(
      "button.stories.js",
      `const render = ({ label }) => Object.assign(document.createElement("button"), { textContent: label, onclick: () => (top.pressed = label) });
      export default { title: "Button", render };
      export const Primary = { args: { label: "Buy" } };
      export const Secondary = { args: { label: "Later" } };`,
    );
    await trial.serve((port) => [
      `${modules}/.bin/storybook`,
      "dev",
      "--ci",
      "--no-version-updates",
      "--disable-telemetry",
      "--host",
      "127.0.0.1",
      "--port",
      port,
    ]);
    trial.open("/", { wait_for: "Buy" });
    trial.click('link "Secondary"', { wait_for: "Later" });
    trial.type("css=#control-label", "Tomorrow");
    assert.doesNotMatch(trial.click('button "Tomorrow"').text, /lacks|console error/);
    assert.equal(trial.state("pressed"), "Tomorrow");
  },

  async vitepress(trial) {
    symlinkSync(modules, `${trial.folder}/node_modules`);
    trial.write(
      ".vitepress/config.mjs",
      'export default { title: "Garden", themeConfig: { search: { provider: "local" }, sidebar: [{ text: "Guide", collapsed: false, items: [{ text: "Watering", link: "/watering" }] }] } };',
    );
    trial.write("index.md", "# Welcome 🌱\n\nPlants for everyone.\n");
    trial.write("watering.md", "# Watering\n\nSoak the **monstera** weekly.\n\n```sh\nwater --weekly\n```\n");
    execFileSync(`${modules}/.bin/vitepress`, ["build"], { cwd: trial.folder, stdio: "pipe" });
    await trial.serve((port) => [
      `${modules}/.bin/vite`,
      "preview",
      "--outDir",
      ".vitepress/dist",
      "--host",
      "127.0.0.1",
      "--port",
      port,
    ]);
    trial.open("/");
    trial.click('button "Search"');
    trial.act({ type: "monstera", wait_for: "Watering" });
    trial.act({ keys: ["Enter"], wait_url: "watering", wait_for: "Soak" });
    trial.click('switch "dark theme"');
    trial.act({ hover: "text=--weekly", click: 'button "Copy Code"' });
    assert.deepEqual(
      trial.state("[localStorage['vitepress-theme-appearance'], await navigator.clipboard.readText()]"),
      ["dark", "water --weekly"],
    );
  },

  ...conda,
};
