// Runs Chromium, and misspells one DevTools command on its way there. Arguments: METHOD PROGRAM FLAG…
import { spawn } from "node:child_process";
import { Socket } from "node:net";

const [method, program, ...flags] = process.argv.slice(2);
const chromium = spawn(program, flags, { stdio: ["ignore", 2, 2, "pipe", 4] });
let rest = "";
new Socket({ fd: 3, writable: false })
  .setEncoding("utf8")
  .on("data", (text) => {
    const messages = (rest + text).split("\0");
    rest = messages.pop();
    for (const message of messages)
      chromium.stdio[3].write(`${message.replace(`"${method}"`, `"${method}X"`)}\0`);
  })
  .on("end", () => chromium.stdio[3].end());
chromium.on("exit", () => process.exit());
