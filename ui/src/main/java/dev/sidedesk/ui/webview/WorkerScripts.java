package dev.sidedesk.ui.webview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.net.Loaded;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Adds worker.js to a worker's script, so that its requests have their terms too. The inspector
 * cannot reach workers: in this WebKit, {@code Worker.enable} aborts the process.
 */
final class WorkerScripts {
  static final String START = "$sd();";

  /** Declared at the end, so that the script keeps its line numbers. */
  static final String END =
      "\n;function $sd() {" + Text.resource(Injected.class, "worker.js") + "}";

  private static final Pattern STRICT =
      Pattern.compile("(?:\\s++|//.*+|/\\*(?s:.*?)\\*/){0,200}+['\"]use strict['\"]");

  private WorkerScripts() {}

  private static String prepare(String source) {
    String script =
        source.replaceFirst("^\uFEFF?(#!)?", source.matches("(?s)\uFEFF?#!.*") ? "//" : "");
    return (STRICT.matcher(script).lookingAt() ? "'use strict';" : "") + START + script + END;
  }

  static Loaded prepare(Loaded script) throws IOException {
    try (script) {
      return new Loaded(
          script.status(),
          script.headers().newBuilder().removeAll("Content-Length").build(),
          new ByteArrayInputStream(
              prepare(new String(script.body().readAllBytes(), UTF_8)).getBytes(UTF_8)));
    }
  }
}
