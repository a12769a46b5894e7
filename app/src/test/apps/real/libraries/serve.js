// Builds one library's page and serves it, with the few endpoints that the pages call. Arguments: NAME PORT FOLDER
import { cpSync } from "node:fs";
import { createServer } from "node:http";
import { build, preview } from "vite";

const [name, port, outDir] = process.argv.slice(2);
const root = `${import.meta.dirname}/pages`;
const issuer = `http://localhost:${Number(port) + 1}`;
const config = {
  root,
  configFile: false,
  logLevel: "error",
  worker: { format: "es" },
  build: {
    outDir,
    minify: false,
    reportCompressedSize: false,
    rollupOptions: { input: `${root}/${name}.html` },
  },
};
await build(config);
if (name === "excalidraw")
  cpSync(`${import.meta.dirname}/node_modules/@excalidraw/excalidraw/dist/prod/fonts`, `${outDir}/fonts`, {
    recursive: true,
  });
if (name === "oidc") {
  const { default: Provider } = await import("oidc-provider");
  const client = {
    client_id: "shop",
    token_endpoint_auth_method: "none",
    redirect_uris: [`http://localhost:${port}/oidc.html`],
  };
  const provider = new Provider(issuer, { clients: [client], clientBasedCORS: () => true });
  // Its sign-in page would fetch a font from the internet.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
  });
  createServer(provider.callback()).listen(Number(port) + 1, "127.0.0.1");
}

let posted = "";
function endpoints({ middlewares }) {
  middlewares.use("/issuer", (_, response) => response.end(issuer));
  middlewares.use("/echo", async (request, response) => {
    if (request.method === "POST") posted = (await request.toArray()).join("");
    response.setHeader("Content-Type", "application/json").end(`{"stored": ${posted}}`);
  });
}
await preview({
  ...config,
  preview: { host: "127.0.0.1", port: Number(port), strictPort: true },
  plugins: [{ name: "endpoints", configurePreviewServer: endpoints }],
});
