// Tasks in the applications that come from conda-forge.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, readFileSync } from "node:fs";

const bin = `${process.env.CONDA}/bin`;
const NOBODY = 65534;

export const conda = {
  async django(trial) {
    const env = { ...process.env, DJANGO_SUPERUSER_PASSWORD: "corr3ct-horse" };
    const python = (...args) =>
      execFileSync(`${bin}/python`, args, { cwd: trial.folder, env, encoding: "utf8" });
    python("-m", "django", "startproject", "shop", ".");
    python("manage.py", "migrate");
    python(
      "manage.py",
      "createsuperuser",
      "--noinput",
      "--username",
      "admin",
      "--email",
      "admin@example.com",
    );
    await trial.serve((port) => [
      `${bin}/python`,
      "manage.py",
      "runserver",
      "--noreload",
      `127.0.0.1:${port}`,
    ]);
    const database = `${trial.folder}/db.sqlite3`;
    copyFileSync(database, `${database}.start`);
    trial.open("/admin/auth/user/add/");
    trial.type("text=Username", "admin");
    trial.type("text=Password", "corr3ct-horse", { keys: ["Enter"] });
    trial.act({
      steps: [
        { into: "text=Username", type: "ada" },
        { into: "text=Password:", type: "l0velace-1815" },
        { into: "text=Password confirmation", type: "l0velace-1815" },
        { click: 'button "Save"' },
      ],
    });
    trial.saveFlow({ password: "corr3ct-horse", reset: () => copyFileSync(`${database}.start`, database) });
    const [popup] = trial.click('link "Add another group"').tabs;
    trial.act({
      tab: popup.tab,
      steps: [{ into: "text=Name", type: "Editors" }, { click: 'button "Save"' }],
    });
    trial.act({ wait_for: "Editors" });
    trial.click('button "Save"', { wait_for: "changed successfully" });
    assert.equal(
      python(
        "manage.py",
        "shell",
        "-v0",
        "-c",
        "from django.contrib.auth.models import User; print(User.objects.get(username='ada').groups.get())",
      ).trim(),
      "Editors",
    );
  },

  async jupyter(trial) {
    const settings = [
      "--IdentityProvider.token=local",
      "--LabApp.news_url=None",
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
      "--LabApp.extension_manager=readonly",
    ];
    trial.write(
      ".jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings",
      '{"fetchNews": "false"}',
    );
    await trial.serve(
      (port) => [
        `${bin}/jupyter-lab`,
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        `--port=${port}`,
        ...settings,
      ],
      { env: { PATH: `${bin}:${process.env.PATH}`, SHELL: "/bin/bash" } },
    );
    trial.open("/lab?token=local", { wait_for: "Markdown File" });
    trial.click("css=.jp-LauncherCard[data-category=Notebook]", { wait_for: "Idle" });
    trial.type(
      "css=.jp-Cell [role=textbox]",
      'with open("cell.txt", "w") as f:\n    f.write("ran")\nprint(6 * 7, "done")',
      { keys: ["Shift+Enter"], wait_for: "42 done" },
    );
    trial.click('button "New Launcher (Ctrl+Shift+L)"', { wait_for: "Markdown File" });
    trial.click("css=.jp-LauncherCard[title*='terminal session']", { wait_for: "Terminal 1" });
    trial.type('textbox "Terminal input"', "echo hello >>shell.txt", { keys: ["Enter"] });
    for (let tries = 0; tries < 100 && !existsSync(`${trial.folder}/shell.txt`); tries++)
      trial.state("new Promise((go) => setTimeout(go, 100))");
    assert.deepEqual(
      ["cell.txt", "shell.txt"].map((name) => readFileSync(`${trial.folder}/${name}`, "utf8")),
      ["ran", "hello\n"],
    );
  },

  async streamlit(trial) {
    trial.write("rates.csv", "3\n");
    trial.write(
      "app.py",
      `import streamlit as st
st.title("Savings")
name = st.text_input("Name")
years = st.slider("Years", 1, 30, 5)
plan = st.selectbox("Plan", ["Basic", "Plus", "Gold"])
rates = st.file_uploader("Rates")
with st.expander("Help", icon=":material/info:"):
    st.write("Ask us.")
if st.button("Compute"):
    open("result.txt", "w").write(f"{name} {years} {plan} {int(rates.read())}")
    st.success("Computed")
`,
    );
    await trial.serve((port) => [
      `${bin}/streamlit`,
      "run",
      "app.py",
      "--server.headless=true",
      "--server.address=127.0.0.1",
      `--server.port=${port}`,
      "--browser.gatherUsageStats=false",
      "--server.fileWatcherType=none",
    ]);
    trial.open("/", { wait_for: "Compute" });
    trial.type('textbox "Name"', "Ada", { keys: ["Enter"] });
    trial.type('slider "Years"', "12");
    trial.act({ into: 'combobox "Plan"', select: "Gold" });
    trial.act({ upload: ["rates.csv"], wait_for: "rates.csv" });
    trial.click('button "Compute"', { wait_for: "Computed" });
    assert.equal(readFileSync(`${trial.folder}/result.txt`, "utf8"), "Ada 12 Gold 3");
  },

  async gitea(trial) {
    // It refuses to run as root, and another user may not reach the cache that it lies in.
    const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
    copyFileSync(`${bin}/gitea`, `${trial.folder}/gitea`);
    chmodSync(trial.folder, 0o777);
    await trial.serve(
      (port) => {
        trial.write(
          "app.ini",
          `[server]\nHTTP_ADDR=127.0.0.1\nHTTP_PORT=${port}\nROOT_URL=http://localhost:${port}/\nDISABLE_SSH=true\nOFFLINE_MODE=true\n[database]\nDB_TYPE=sqlite3\n[security]\nINSTALL_LOCK=true\n[cron.update_checker]\nENABLED=false\n`,
        );
        chmodSync(`${trial.folder}/app.ini`, 0o666);
        return ["./gitea", "web", "--work-path", trial.folder, "--config", `${trial.folder}/app.ini`];
      },
      { ...user, env: { PATH: "/usr/bin:/bin" } },
    );
    trial.open("/user/sign_up");
    trial.act({
      steps: [
        { into: "text=Username", type: "ada" },
        { into: "text=Email Address", type: "ada@example.com" },
        { into: "css=#password", type: "l0velace-1815" },
        { into: "text=Confirm Password", type: "l0velace-1815" },
        { click: 'button "Register Account"' },
      ],
    });
    trial.act({ url: `${trial.url}/repo/create`, into: "text=Repository Name", type: "garden" });
    trial.act({ into: "text=License", select: "MIT" });

    trial.click('button "Create Repository"', { wait_url: "/ada/garden" });
    trial.act({ url: `${trial.url}/ada/garden/issues/new`, into: 'textbox "Title"', type: "Water the fern" });
    trial.click('button "Create Issue"', { wait_url: "/issues/1" });
    trial.act({ url: `${trial.url}/ada/garden/_edit/main/README.md`, wait_for: "# garden" });
    trial.type('textbox "Editor content"', "# Garden\n\n- fern\n- moss\n");
    assert.doesNotMatch(
      trial.click('button "Commit Changes"', { wait_url: "/src/" }).text,
      /Still under way/,
    );
    assert.equal(
      (await (await trial.get("/api/v1/repos/ada/garden/issues/1")).json()).title,
      "Water the fern",
    );
    assert.equal(
      await (await trial.get("/ada/garden/raw/branch/main/README.md")).text(),
      "# Garden\n\n- fern\n- moss\n",
    );
    assert.match(await (await trial.get("/ada/garden/raw/branch/main/LICENSE")).text(), /MIT License/);
  },
};
