package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** Watches, profiles and components under a real dev server, beside a Python one. */
class SeeingInsideTest extends OnBothEngines {
  private static final String APP =
      """
      import { createContext, memo, useContext, useState } from "react";
      function score(n) {
        for (const end = performance.now() + 5; performance.now() < end; );
        return n;
      }
      const Row = memo(function Row({ n, options }) {
        return <li>{options.prefix} {score(n)}</li>;
      });
      export default function App({ shop = "Ferns" }) {
        const [count, setCount] = useState(0);
        const order = async () => {
          const price = await (await fetch("/api/price?n=" + (count + 1))).json();
          setCount(price);
        };
        return <Theme value={{ dense: true }}><Note /><button onClick={order}>Order {count}</button>
          <ul>{Array.from({ length: 20 }, (_, n) => <Row key={n} n={n} options={{ prefix: "Row" }} />)}</ul></Theme>;
      }
      const Theme = createContext();
      const Note = memo(function Note() {
        return <p>{useContext(Theme).dense ? "Dense" : "Loose"}</p>;
      });
      """;

  private static final String PRICES =
      """
      export function price(address) {
        const n = Number(address.split("=")[1]);
        return n * 7;
      }
      """;

  private void up() throws IOException {
    Files.createSymbolicLink(
        desk.project.resolve("node_modules"),
        TestDesk.ROOT.resolve("app/src/test/apps/node_modules"));
    desk.write("package.json", "{\"type\": \"module\", \"scripts\": {\"dev\": \"vite --port 0\"}}");
    desk.write(
        "vite.config.js",
        """
        import react from "@vitejs/plugin-react";
        import vue from "@vitejs/plugin-vue";
        import { svelte } from "@sveltejs/vite-plugin-svelte";
        const api = { name: "api", configureServer: (server) => void server.middlewares.use("/api/price", async (request, response) =>
          response.end(String((await server.ssrLoadModule("/prices.js")).price(request.url)))) };
        export default { cacheDir: ".vite", plugins: [react(), vue(), svelte({ configFile: false }), api] };
        """);
    desk.write(
        "index.html",
        "<div id=a></div><div id=b></div><div id=c></div><script type=module src=/main.jsx></script>");
    desk.write(
        "main.jsx",
        """
        import { createRoot } from "react-dom/client";
        import { createApp } from "vue";
        import { mount } from "svelte";
        import App from "./App.jsx";
        import Badge from "./Badge.vue";
        import Chip from "./Chip.svelte";
        createRoot(a).render(<App shop="Pots" />);
        createApp(Badge, { label: "New" }).mount(b);
        mount(Chip, { target: c, props: { flavour: "salt" } });
        """);
    desk.write("App.jsx", APP);
    desk.write("prices.js", PRICES);
    desk.write(
        "Badge.vue",
        "<script setup>import { ref } from 'vue'; defineProps(['label']); const seen = ref(4);</script><template><button>{{ label }} {{ seen }}</button></template>");
    desk.write(
        "Chip.svelte",
        "<script>let { flavour } = $props(); let left = $state(9);</script><button onclick={() => left--}>{flavour} {left}</button>");
    agent.call("`action`:`up`,`engine`:%s", engine).ok();
    agent.act("`wait_for`:`salt 9`,`timeout`:90").ok();
  }

  @Test
  void oneClickShowsBothSidesAndWhereItsTimeWent() throws IOException {
    up();
    agent
        .act(
            "`watch`:[{`at`:`App.jsx:12`,`log`:`count`},{`at`:`prices.js:3`,`log`:`n`},{`at`:`App.jsx:13`,`log`:`price`}]")
        .ok()
        .says("App.jsx:12 in the page", "prices.js:3 once it is loaded");
    String click = "`click`:`css=#a button`,`wait_for`:%s,`timeout`:60";
    assertThat(
            agent
                .act(click, "Order 7")
                .ok()
                .json()
                .path("watched")
                .valueStream()
                .map(each -> each.path("at").asText() + "=" + each.path("value")))
        .containsExactly("App.jsx:12=0", "prices.js:3=1", "App.jsx:13=7");

    desk.write("prices.js", "// In cents.\n" + PRICES.replace("7", "10"));
    desk.write("App.jsx", "// The shop.\n" + APP.replace("count + 1", "2"));
    agent.act("`wait_edit`:`App.jsx`,`timeout`:60").ok();
    agent.act(click, "Order 20").ok().says("prices.js:4 (server) n = 2", "App.jsx:14 price = 20");
    agent.act("`go`:`reload`,`wait_for`:`Order 0`,`timeout`:60").ok();
    agent.act(click, "Order 20").ok().says("App.jsx:14 price = 20");
    agent.act("`watch`:[]").ok();

    agent.act("`inspect`:`css=#a button`").ok().says("<App> props {\"shop\":\"Pots\"} state [20]");
    agent
        .act("`inspect`:`css=#b button`")
        .ok()
        .says("<Badge> props {\"label\":\"New\"} state {\"seen\":4}");
    agent
        .act("`inspect`:`css=#c button`,`timeout`:60")
        .ok()
        .says(
            engine.equals("chromium")
                ? "<Chip> props {\"flavour\":\"salt\"} state {\"left\":9}"
                : "only on Chromium");

    agent
        .act("`go`:`reload`,`wait_for`:`Order 0`,`profile`:true,`timeout`:60")
        .ok()
        .says("LCP", "CLS");
    agent
        .act(click + ",`profile`:true", "Order 20")
        .ok()
        .says(
            "/api/price?n=2 → 200",
            "App: state 1 went from 0 to 20",
            "Note: a context is a new object with the same content",
            "20 × Row: prop options is a new object with the same content",
            engine.equals("chromium")
                ? "score App.jsx:3 < Row App.jsx:7"
                : "WebView cannot time functions");
    agent.act("`profile`:`often`").failed("malformed");
  }

  @Test
  void aPythonViewIsWatchedThroughARestart() {
    desk.write(
        "app.py",
        """
        import http.server, os
        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                prices = {"fern": 12, "pot": 5}
                self.send_response(200)
                self.send_header("content-type", "text/html")
                self.end_headers()
                self.wfile.write(b"<link rel=icon href=data:,><p>Shop")
        http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
        """);
    desk.write("Procfile", "web: python3.12 app.py");
    agent.call("`action`:`up`,`engine`:%s", engine).ok();
    agent.act("`watch`:[{`at`:`app.py:5`,`log`:`prices +`}]").failed("script_error");
    agent
        .act(
            "`watch`:[{`at`:`app.py:5`,`log`:`[p * 2 for p in prices.values()]`},{`at`:`app.py:6`,`log`:`prices['hat']`}]")
        .ok()
        .says("app.py:5 in the server");
    agent.act("`go`:`reload`").ok().says("app.py:5 (server)", "= [24,10]", "threw KeyError");
    agent.call("`action`:`up`,`restart`:true").ok().says("= [24,10]");
  }
}
