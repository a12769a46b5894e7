// Runs the exported tests in the folder TESTS on the machine's own Chromium.
import { existsSync } from "node:fs";

const executablePath = [
  process.env.SIDEDESK_CHROMIUM,
  ...process.env.PATH.split(":").flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => `${folder}/${name}`),
  ),
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
].find((path) => path && existsSync(path));

export default {
  testDir: process.env.TESTS,
  outputDir: `${process.env.TESTS}/results`,
  reporter: "list",
  workers: 1,
  use: { actionTimeout: 15_000, launchOptions: { executablePath } },
};
