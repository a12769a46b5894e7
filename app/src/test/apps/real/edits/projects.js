// Small projects for three real dev servers. Each edited file puts a marker where the page can read it back.
const SLOW = "await new Promise((go) => setTimeout(go, source.includes('slow') ? 700 : 0))";
const loader = { "slow.cjs": `module.exports = async function (source) { ${SLOW}; return source; };` };
const scripts = (dev) => ({ "package.json": JSON.stringify({ scripts: { dev } }) });

const text = (id) => `document.getElementById("${id}")?.textContent`;
const component = (id, head = "") => ({
  source: (marker) => `${head}export default function Part() {\n  return <p id="${id}">${marker}</p>;\n}\n`,
  read: text(id),
});
const constant = { source: (marker) => `export const word = "${marker}";\n`, read: text("word") };
const style = {
  source: (marker) => `body {\n  --marker: ${marker};\n}\n`,
  read: 'getComputedStyle(document.body).getPropertyValue("--marker").trim()',
};
const shared = { "src/unused.js": "export const unused = 1;\n" };

export const projects = {
  vite: {
    fixed: {
      ...shared,
      ...scripts("vite --port 0"),
      "vite.config.mjs": `import react from "@vitejs/plugin-react";
        export default { cacheDir: ".vite", plugins: [{ name: "slow", enforce: "pre", async transform(source, id) { if (!id.includes(".vite") && !id.includes("node_modules")) ${SLOW}; } }, react()] };`,
      "index.html": '<!doctype html><div id="root"></div><script type="module" src="/src/main.jsx"></script>',
      "src/main.jsx":
        'import { createRoot } from "react-dom/client"; import App from "./App.jsx"; import "./site.css"; import { seed } from "./seed.js"; createRoot(document.getElementById("root")).render(<><App /><p id="seed">{seed}</p></>);',
      "src/App.jsx":
        'import Part from "./Part.jsx"; import { word } from "./word.js"; export default function App() { return <><Part /><p id="word">{word}</p></>; }',
    },
    edited: {
      "src/Part.jsx": component("part"),
      "src/word.js": constant,
      "src/site.css": style,
      "src/seed.js": { source: (marker) => `export const seed = "${marker}";\n`, read: text("seed") },
    },
  },
  next: {
    fixed: {
      ...shared,
      ...scripts("next dev --port 0 --hostname localhost"),
      ...loader,
      "next.config.mjs": `export default { turbopack: { root: ${JSON.stringify(import.meta.dirname)}, rules: { "{Part,Shelf}.jsx": { loaders: ["./slow.cjs"] } } } };`,
      "app/layout.jsx":
        'import "./site.css"; export default function Layout({ children }) { return <html lang="en"><body>{children}</body></html>; }',
      "app/page.jsx":
        'import Part from "./Part.jsx"; import Shelf from "./Shelf.jsx"; import { word } from "./word.js"; export default function Page() { return <><Part /><Shelf /><p id="word">{word}</p></>; }',
    },
    edited: {
      "app/Part.jsx": component("part", '"use client";\n'),
      "app/Shelf.jsx": component("shelf"),
      "app/site.css": style,
      "app/word.js": constant,
    },
  },
  webpack: {
    fixed: {
      ...shared,
      ...scripts("webpack serve --port 0"),
      ...loader,
      "webpack.config.cjs":
        'module.exports = { mode: "development", module: { rules: [{ test: /\\.css$/, use: ["style-loader", "css-loader"] }, { include: `${__dirname}/src`, loader: "./slow.cjs" }] } };',
      "public/index.html": '<!doctype html><p id="word"></p><p id="seed"></p><script src="main.js"></script>',
      "public/bare.html": "<!doctype html><p>No client</p>",
      "src/index.js": `import "./site.css"; import { word } from "./word.js"; import { seed } from "./seed.js";
        const show = () => { document.getElementById("word").textContent = word; document.getElementById("seed").textContent = seed; };
        show(); import.meta.webpackHot.accept("./word.js", show);`,
    },
    edited: {
      "src/word.js": constant,
      "src/site.css": style,
      "src/seed.js": { source: (marker) => `export const seed = "${marker}";\n`, read: text("seed") },
    },
  },
};
