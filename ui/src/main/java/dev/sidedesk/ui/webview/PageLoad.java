package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.Invoker;
import com.sun.webkit.WebPage;
import dev.sidedesk.net.Exchange;
import dev.sidedesk.net.Loaded;
import dev.sidedesk.net.Traffic;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One load of WebKit's, through the tab's network layer. Each piece of the body is handed over as
 * it comes.
 */
public final class PageLoad {
  public static final int CHUNK = 64 * 1024;

  /** WebKit's side of a load. It is called on the FX thread, and never after a cancel. */
  public interface WebKit {
    void sent(long bytes);

    void redirect(int status, String headers);

    void respond(int status, String type, long length, String headers);

    void data(byte[] bytes, int length);

    void finish();

    void fail(String message);
  }

  /** Reads the request's body. */
  public interface Body {
    byte @Nullable [] read() throws IOException;
  }

  private final boolean asynchronous;
  private final WebKit webKit;
  private final Semaphore room = new Semaphore(4);
  private final Runnable work;
  private @Nullable Exchange exchange;
  private volatile boolean cancelled;

  /** On the FX thread. */
  public PageLoad(
      WebPage page,
      boolean asynchronous,
      String method,
      String url,
      String headerLines,
      Body body,
      WebKit webKit) {
    this.asynchronous = asynchronous;
    this.webKit = webKit;
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headerLines
        .lines()
        .filter(line -> line.indexOf(": ") > 0)
        .forEach(line ->
            headers.put(
                line.substring(0, line.indexOf(": ")), line.substring(line.indexOf(": ") + 2)));
    WebViewEngine engine = WebViewEngine.of(page);
    Runnable planned;
    try {
      if (engine == null) throw new IOException("the tab is closed");
      byte[] bytes = body.read();
      Exchange logged =
          engine.traffic().begin(method, url, headers, bytes, engine.isTopDocument(headers));
      exchange = logged;
      planned = () -> run(engine.traffic(), logged, bytes);
    } catch (IOException e) {
      planned = () -> tell(() -> webKit.fail(String.valueOf(e.getMessage())));
    }
    work = planned;
  }

  public void start() {
    if (asynchronous) Thread.startVirtualThread(work);
    else work.run();
  }

  public void cancel() {
    cancelled = true;
    if (exchange != null) exchange.cancel();
  }

  private void run(Traffic traffic, Exchange logged, byte @Nullable [] body) {
    Runnable last = webKit::finish;
    String problem = "";
    try (Loaded loaded = traffic.send(logged, body)) {
      String headers =
          loaded.headerMap().entrySet().stream()
              .map(header -> header.getKey() + ":" + header.getValue() + "\n")
              .collect(Collectors.joining());
      if (body != null) tell(() -> webKit.sent(body.length));
      if (loaded.isRedirect()) {
        last = () -> webKit.redirect(loaded.status(), headers);
      } else {
        String length = loaded.header("Content-Length");
        tell(() ->
            webKit.respond(
                loaded.status(),
                loaded.header("Content-Type"),
                length.matches("\\d{1,18}") ? Long.parseLong(length) : -1,
                headers));
        byte[] buffer = new byte[CHUNK];
        for (int count = loaded.body().read(buffer);
            count >= 0 && !cancelled;
            count = loaded.body().read(buffer)) {
          byte[] piece = Arrays.copyOf(buffer, count);
          logged.received(piece, count);
          if (count > 0) tell(() -> webKit.data(piece, piece.length));
        }
      }
    } catch (IOException | RuntimeException e) {
      String why = requireNonNullElse(e.getMessage(), e.toString());
      problem = cancelled ? "" : why;
      last = () -> webKit.fail(why);
    }
    Runnable ending = last;
    String outcome = problem;
    // The request counts as over only once the page has it.
    onFx(() -> {
      traffic.end(logged, outcome);
      if (!cancelled) ending.run();
    });
  }

  private void tell(Runnable step) {
    onFx(() -> {
      if (!cancelled) step.run();
    });
  }

  private void onFx(Runnable step) {
    if (!asynchronous) {
      step.run();
      return;
    }
    room.acquireUninterruptibly();
    Invoker.getInvoker()
        .postOnEventThread(() -> {
          room.release();
          step.run();
        });
  }
}
