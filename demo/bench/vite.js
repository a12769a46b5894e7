// Vite's dev server, in a place's folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const OWN = fileURLToPath(new URL("../../app/src/test/apps/node_modules/.bin/vite", import.meta.url));

/** Gives its address. It ends with the place whose variables it has. @param {{cwd: string, env: NodeJS.ProcessEnv}} place */
export async function vite({ cwd, env }, program = OWN) {
  const server = spawn("node", [program, "dev", "--port", "0"], {
    cwd,
    env: { ...env, NO_COLOR: "1" },
    stdio: ["ignore", "pipe", "ignore"],
  });
  let url;
  while (!url) url = /http:\S+/.exec(String(await once(server.stdout, "data")))?.[0];
  return url;
}

/** Serves a page that adds up the numbers of 1,000 modules. @param {import("./place.js").Place} place */
export function manyModules(place) {
  const names = Array.from({ length: 1000 }, (_, i) => `m${i}`);
  names.forEach((name, i) => writeFileSync(`${place.cwd}/${name}.js`, `export default ${i};\n`));
  writeFileSync(
    `${place.cwd}/main.js`,
    `${names.map((name) => `import ${name} from "./${name}.js";\n`).join("")}
document.querySelector("h1").textContent = "Sum " + (${names.join(" + ")}) + " in round " + location.search.slice(1);\n`,
  );
  writeFileSync(
    `${place.cwd}/index.html`,
    '<!doctype html><title>Sum</title><h1>Loading</h1><script type="module" src="main.js"></script>',
  );
  return vite(place);
}
