package dev.sidedesk.ui.webview;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.ui.fx.Fx;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Sorts WebKit's console into the injected scripts' messages, the page's own, and noise. */
final class PageConsole {
  /** Complaints about what our scripts do or repair. */
  private static final Pattern OWN_NOISE =
      Pattern.compile(
          "Blocked script execution in|Error: Invalid value for <svg> attribute (width|height)=\"[\\d.]+r(em|lh)\"|Unrecognized Content-Security-Policy directive|Viewport argument key");

  /**
   * WebKit says this of a request that CORS refused, right after the reason. It says it with no
   * reason of one that was dropped because its page is being left.
   */
  private static final Pattern CANNOT_LOAD =
      Pattern.compile(
          "(XMLHttpRequest|Fetch API|EventSource) cannot load \\S+ due to access control checks");

  private static final Pattern REFUSAL_REASON =
      Pattern.compile(
          "(?i)access-control-|preflight|cross.origin|content security|not allowed|not supported|credentials flag|mode is|unsafe attempt");

  /** WebKit takes loopback for mixed content, and Chromium does not. */
  private static final Pattern BLOCKED_LOOPBACK =
      Pattern.compile("\\[blocked].* insecure content from (http://\\S+)");

  private final PageEngine.Setup setup;
  private final Consumer<Injected.Emitted> onEmitted;
  private String lastException = "";

  /** Whether WebKit has given a reason for refusing a request in the present task. */
  private boolean gaveReason;

  PageConsole(PageEngine.Setup setup, Consumer<Injected.Emitted> onEmitted) {
    this.setup = setup;
    this.onEmitted = onEmitted;
  }

  void add(JsonNode message) {
    String text = message.path("text").asText();
    Optional<Injected.Emitted> emitted = setup.injected().read(text);
    if (emitted.isPresent()) {
      if (emitted.get().kind().equals("exception"))
        lastException = emitted.get().data().path("text").asText();
      onEmitted.accept(emitted.get());
      return;
    }
    if (!gaveReason && CANNOT_LOAD.matcher(text).lookingAt()) return;
    if (!gaveReason
        && !message.path("source").asText().equals("console-api")
        && REFUSAL_REASON.matcher(text).find()) {
      gaveReason = true;
      Fx.later(() -> gaveReason = false);
    }
    Matcher blocked = BLOCKED_LOOPBACK.matcher(text);
    if (blocked.lookingAt()
        && HttpUrl.parse(blocked.group(1)) instanceof HttpUrl url
        && Origins.isTrustworthy(url))
      setup
          .events()
          .signal(
              "needs", Json.object().put("feature", "plain http on loopback from an https page"));
    String level = message.path("level").asText();
    boolean thrown = message.path("source").asText().equals("javascript") && level.equals("error");
    // The scripts report an exception with its true stack just before WebKit does, and failed
    // requests come from the network layer.
    if (text.contains(setup.injected().name())
        || text.startsWith("Failed to load resource")
        || OWN_NOISE.matcher(text).lookingAt()
        || (thrown
            && lastException.endsWith(
                Text.cut(text.replaceFirst("^Unhandled Promise Rejection: ", ""), 1900)))
        || (text.startsWith("Unhandled Promise Rejection")
            && lastException.startsWith("Unhandled"))) return;
    String place =
        message.path("url").asText().isEmpty()
            ? ""
            : "@"
                + message.path("url").asText()
                + ":"
                + message.path("line").asInt()
                + ":"
                + message.path("column").asInt();
    setup.events().console(level.equals("warning") ? "warn" : level, text, place);
  }
}
