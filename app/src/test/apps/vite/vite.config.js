import react from "@vitejs/plugin-react";
import vue from "@vitejs/plugin-vue";
import { svelte } from "@sveltejs/vite-plugin-svelte";

const api = {
  name: "api",
  configureServer(server) {
    server.middlewares.use("/api/order", (_request, response) => {
      console.error("database is locked: orders.db");
      response.statusCode = 500;
      response.end(JSON.stringify({ error: "could not save" }));
    });
  },
};

export default {
  plugins: [react(), vue(), svelte(), api],
  cacheDir: "cache/.vite",
  clearScreen: false,
  server: { port: 0 },
};
