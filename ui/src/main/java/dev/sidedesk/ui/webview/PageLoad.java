package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.Invoker;
import com.sun.webkit.WebPage;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Loaded;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Watchdog;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import okhttp3.Headers;
import okhttp3.HttpUrl;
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

  /** A synchronous request holds the FX thread, and so must end before the watchdog's limit. */
  private static final int SYNCHRONOUS_SECONDS = Watchdog.SECONDS - 3;

  /** The time that is left to all synchronous requests of the FX thread's present task. */
  private static @Nullable Deadline hold;

  private final boolean asynchronous;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private @Nullable WebViewEngine owner;
  private volatile boolean overdue;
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
    headerLines
        .lines()
        .filter(line -> line.indexOf(": ") > 0)
        .forEach(line ->
            headers.put(
                line.substring(0, line.indexOf(": ")), line.substring(line.indexOf(": ") + 2)));
    WebViewEngine engine = WebViews.of(page);
    Runnable planned;
    try {
      if (engine == null) throw new IOException("the tab is closed");
      byte[] bytes = body.read();
      owner = engine;
      boolean top = engine.isTopDocument(headers);
      boolean leaves = top && !engine.traffic().isRedirecting();
      Exchange logged = engine.traffic().begin(method, url, headers, bytes, top);
      exchange = logged;
      if (!asynchronous) logged.markBlocking();
      planned = () -> run(engine, logged, bytes, leaves && asynchronous);
    } catch (IOException e) {
      planned = () -> tell(() -> webKit.fail(String.valueOf(e.getMessage())));
    }
    work = planned;
  }

  public void start() {
    if (asynchronous) Thread.startVirtualThread(work);
    else runSynchronously();
  }

  private void runSynchronously() {
    if (hold == null) {
      hold = Deadline.in(SYNCHRONOUS_SECONDS);
      Fx.later(() -> hold = null);
    }
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    var _ =
        done.completeOnTimeout(false, hold.remaining(), TimeUnit.NANOSECONDS)
            .thenAccept(inTime -> {
              overdue = !inTime;
              if (overdue && exchange != null) exchange.abort();
            });
    try {
      work.run();
    } finally {
      done.complete(true);
    }
  }

  private Loaded fetch(
      WebViewEngine engine, Exchange logged, byte @Nullable [] body, boolean leavesDocument)
      throws IOException {
    // An answer of 204 leaves the page where it is.
    if (leavesDocument && !engine.mayLeave())
      return new Loaded(204, Headers.of(), InputStream.nullInputStream());
    Loaded loaded = engine.traffic().send(logged, body);
    if (loaded.status() != 200
        || !loaded.header("Content-Type").startsWith("text/css")
        || !headers.getOrDefault("Accept", "").startsWith("text/css")) return loaded;
    boolean sameOrigin =
        HttpUrl.parse(logged.url()) instanceof HttpUrl url
            && url.resolve("/") instanceof HttpUrl root
            && headers.getOrDefault("Referer", "").startsWith(root.toString());
    return PageSheets.prepare(
        loaded,
        logged.url(),
        !sameOrigin && !headers.containsKey("Origin") && headers.containsKey("Referer"),
        engine);
  }

  public void cancel() {
    cancelled = true;
    if (exchange != null) exchange.cancel();
  }

  private void run(
      WebViewEngine engine, Exchange logged, byte @Nullable [] body, boolean leavesDocument) {
    Traffic traffic = engine.traffic();
    Runnable last = webKit::finish;
    String problem = "";
    try (Loaded loaded = fetch(engine, logged, body, leavesDocument)) {
      String answerHeaders =
          loaded.headerMap().entrySet().stream()
              .map(header -> header.getKey() + ":" + header.getValue() + "\n")
              .collect(Collectors.joining());
      if (body != null) tell(() -> webKit.sent(body.length));
      if (loaded.isRedirect()) {
        last = () -> webKit.redirect(loaded.status(), answerHeaders);
      } else {
        String length = loaded.header("Content-Length");
        tell(() ->
            webKit.respond(
                loaded.status(),
                loaded.header("Content-Type"),
                length.matches("\\d{1,18}") ? Long.parseLong(length) : -1,
                answerHeaders));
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
      String why =
          overdue
              ? "WebView gives a synchronous request "
                  + SYNCHRONOUS_SECONDS
                  + " s, since it holds every page and the window. Chromium has no such limit."
              : requireNonNullElse(e.getMessage(), e.toString());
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
          if (owner != null) WebViews.noteActive(owner);
          step.run();
        });
  }
}
