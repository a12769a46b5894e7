package dev.sidedesk.ui.webview;

import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import java.util.List;
import java.util.Map;

/**
 * The injected scripts' only call that waits for an answer: {@code document.cookie} for the right
 * owner, and what requests.js must know at once. They start each call with their tab's key. FX
 * thread only.
 */
public final class ScriptCookies {
  private ScriptCookies() {}

  private static String answer = "";

  public static void put(String url, String text) {
    String[] parts = text.split(" ", 4);
    WebViewEngine engine = parts.length < 3 ? null : WebViews.withKey(parts[0]);
    if (engine == null) return;
    List<String> frames = List.of(parts[1].split(",", -1));
    switch (parts[2]) {
      case "set" -> engine.traffic().loader().setScriptCookie(url, frames, parts[3]);
      case "cleared" ->
          answer = engine.traffic().network().takeStorageToClear(frames.getFirst()) ? "yes" : "";
      case "workerStart" -> answer = WorkerScripts.START;
      case "workerEnd" -> answer = WorkerScripts.END;
      case "withholds" -> answer = withholds(engine.traffic(), parts[3].split(" ", 2)) ? "yes" : "";
      case "targeting" -> engine.requests.expectActor(frames.getFirst());
      case "workerAddress" -> engine.requests.expectWorker(parts[3]);
      default -> answer = engine.traffic().loader().scriptCookies(url, frames);
    }
  }

  /**
   * Whether a script's write is never to be sent, which is then logged. A rule would hold it as one
   * of the {@link OpenLoads}.
   */
  private static boolean withholds(Traffic traffic, String[] request) {
    if (!traffic.mocks().isConfined()) return false;
    Exchange write = traffic.begin(request[0], request[1], Map.of(), null, false);
    write.cancel();
    traffic.end(write, "");
    return true;
  }

  public static String take() {
    String taken = answer;
    answer = "";
    return taken;
  }
}
