package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.webkit.WebPage;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine.Frame;
import dev.sidedesk.page.engine.ScriptCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import netscape.javascript.JSException;
import netscape.javascript.JSObject;
import org.jspecify.annotations.Nullable;

/** Puts the injected scripts into a view's frames, and evaluates there. FX thread only. */
@SuppressWarnings("removal")
final class FrameScripts {
  private final WebPage page;
  private final Injected injected;
  private final Inspector inspector;
  final String top;
  volatile String colorScheme = "light";

  /** Whether the top frame's next document has been asked for and has not come. */
  boolean expectsDocument;

  /** What the page's script calls back from inside an emulated gesture. */
  Runnable gesture = () -> {};

  private String seed = "";

  FrameScripts(WebPage page, Injected injected, Inspector inspector) {
    this.page = page;
    this.injected = injected;
    this.inspector = inspector;
    top = Long.toString(page.getMainFrame());
    bootstrap("");
  }

  private String source() {
    return injected.bundled("webview")
        + injected.call("setColorScheme", Json.object().put("scheme", colorScheme))
        + ";";
  }

  /** Has each new document run {@code first}, and then the injected scripts. */
  void bootstrap(String first) {
    seed = first;
    inspector.send("Page.setBootstrapScript", Json.object().put("source", seed + source()));
  }

  void setColorScheme(String scheme) {
    colorScheme = scheme;
    bootstrap(seed);
    callInAll("setColorScheme", Json.object().put("scheme", scheme));
  }

  List<Frame> frames() {
    List<Frame> all = new ArrayList<>(List.of(new Frame(top, "")));
    for (int i = 0; i < all.size() && all.size() < 200; i++) {
      String parent = all.get(i).id();
      for (long child :
          requireNonNullElse(page.getChildFrames(Long.parseLong(parent)), List.<Long>of())) {
        if (page.getOwnerElement(child) instanceof JSObject element
            && run(parent, injected.name()) instanceof JSObject scripts) {
          scripts.call("own", element, Long.toString(child));
          all.add(new Frame(Long.toString(child), parent));
        }
      }
    }
    return all;
  }

  void callInAll(String operation, ObjectNode arguments) {
    frames().forEach(frame -> run(frame.id(), injected.call(operation, arguments)));
  }

  /** Whether an operation answers true in a frame. */
  boolean holds(String frame, String operation, ObjectNode arguments) {
    return String.valueOf(run(frame, injected.call(operation, arguments)))
        .startsWith("{\"value\":true");
  }

  @Nullable String evaluate(String frame, String expression) {
    return run(frame, expression) instanceof String text ? text : null;
  }

  /**
   * Evaluates, first putting the scripts into a frame that did not get them, such as an empty or
   * sandboxed one.
   */
  private @Nullable Object run(String frame, String expression) {
    if (!frame.matches("\\d{1,18}")) return null;
    long id = Long.parseLong(frame);
    try {
      return page.executeScript(id, expression);
    } catch (JSException absent) {
      // The document that replaces a frame's first, blank one may reuse its window, and must find
      // that unspoilt.
      boolean mayBeBlank = id == page.getMainFrame() && !expectsDocument;
      String lacksScripts =
          "typeof %s === 'undefined' && (%b || document.URL !== 'about:blank' || !!document.body?.firstChild)"
              .formatted(injected.name(), mayBeBlank);
      try {
        if (!Boolean.TRUE.equals(page.executeScript(id, lacksScripts))) return null;
        page.executeScript(id, source());
        return page.executeScript(id, expression);
      } catch (JSException refused) {
        return null;
      }
    }
  }

  Optional<ScriptCall.Result> call(String frame, ScriptCall call) {
    String expression = injected.expression(call);
    return injected.result(
        call, call.gesture() ? evaluateAsGesture(frame, expression) : evaluate(frame, expression));
  }

  Optional<ScriptCall.Result> script(String script, ScriptCall afterwards) {
    run(top, injected.name() + ".keep(undefined, false)");
    inspector.keepValueOf(script, injected.name());
    return call(top, afterwards);
  }

  /**
   * Only the inspector can emulate a gesture, and only in the top frame, whose script calls back.
   */
  private @Nullable String evaluateAsGesture(String frame, String expression) {
    FutureTask<@Nullable String> task = new FutureTask<>(() -> evaluate(frame, expression));
    gesture = task;
    inspector.evaluate(injected.call("gesture", Json.object()));
    task.run();
    if (task.state() == Future.State.FAILED
        && task.exceptionNow() instanceof RuntimeException thrown) throw thrown;
    return task.resultNow();
  }
}
