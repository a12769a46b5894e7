package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.Invoker;
import com.sun.webkit.WebPage;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.HeaderBytes;
import dev.sidedesk.page.net.Loaded;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.page.net.Requester;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Watchdog;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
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

    void respond(String url, int status, String type, long length, String headers);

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

  private static final int MOST_REDIRECTS = 20;

  /** The headers that WebKit reads as text, and not as bytes. */
  private static final Pattern ADDRESSES = Pattern.compile("(?i)location|link|refresh");

  /** The time that is left to all synchronous requests of the FX thread's present task. */
  private static @Nullable Deadline hold;

  private final WebViewEngine engine;
  private final boolean asynchronous;
  private final WebKit webKit;
  private final SortedMap<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Semaphore room = new Semaphore(4);
  private final boolean leavesDocument;
  private final boolean worker;

  /** The embedder policy that binds this load, which only one without CORS has. */
  private final String embedderPolicy;

  private LoadTerms terms;
  private byte @Nullable [] body;
  private volatile Exchange exchange;
  private volatile boolean overdue;
  private volatile boolean cancelled;

  /** Starts a load, and returns what cancels it. On the FX thread. */
  public static Runnable start(
      WebPage page,
      boolean asynchronous,
      String method,
      String url,
      String headerLines,
      Body body,
      WebKit webKit) {
    try {
      if (!(WebViews.of(page) instanceof WebViewEngine engine))
        throw new IOException("the tab is closed");
      PageLoad load =
          new PageLoad(engine, asynchronous, method, url, headerLines, body.read(), webKit);
      if (asynchronous) {
        OpenLoads.add(load, url);
        Thread.startVirtualThread(load::run);
      } else load.runSynchronously();
      return load::cancel;
    } catch (IOException e) {
      AtomicBoolean cancelled = new AtomicBoolean();
      Runnable fail =
          () -> {
            if (!cancelled.get()) webKit.fail(String.valueOf(e.getMessage()));
          };
      if (asynchronous) Fx.later(fail);
      else fail.run();
      return () -> cancelled.set(true);
    }
  }

  /** Has a page's reply name a kind of connection that WebView cannot make. */
  public static void noteUnsupported(WebPage page, String feature) {
    if (WebViews.of(page) instanceof WebViewEngine engine)
      engine.setup().events().signal("needs", Json.object().put("feature", feature));
  }

  private PageLoad(
      WebViewEngine engine,
      boolean asynchronous,
      String method,
      String url,
      String headerLines,
      byte @Nullable [] body,
      WebKit webKit) {
    this.engine = engine;
    this.asynchronous = asynchronous;
    this.webKit = webKit;
    this.body = body;
    headerLines
        .lines()
        .filter(line -> line.indexOf(": ") > 0)
        .forEach(line ->
            headers.put(
                line.substring(0, line.indexOf(": ")), line.substring(line.indexOf(": ") + 2)));
    if (url.startsWith("http:")) headers.replaceAll((_, value) -> HeaderBytes.fromScript(value));
    terms = engine.requests.take(method, url, headers);
    if (terms.method().equals("GET")) this.body = null;
    boolean top = engine.isTopDocument(headers);
    leavesDocument = top && asynchronous && !engine.traffic().isRedirecting();
    worker = engine.requests.isWorker(url, headers);
    embedderPolicy =
        terms.requester().mode() == Requester.Mode.NO_CORS
                && HttpUrl.parse(url) instanceof HttpUrl target
                && !terms.requester().staysInOrigin(target)
            ? engine.requests.embedderPolicy(terms.frame())
            : "";
    if (terms.isNavigation()) MemoryCache.navigationBegan();
    if (top) engine.credentialed.newDocument();
    exchange = engine.traffic().begin(terms.method(), terms.url(), headers, this.body, top);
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
              if (overdue) exchange.abort();
            });
    try {
      run();
    } finally {
      done.complete(true);
    }
  }

  private void cancel() {
    cancelled = true;
    OpenLoads.remove(this);
    if (!terms.keepalive()) exchange.cancel();
  }

  private Loaded fetch() throws IOException {
    // An answer of 204 leaves the page where it is.
    if (leavesDocument && !engine.mayLeave())
      return new Loaded(204, Headers.of(), InputStream.nullInputStream());
    if (!asynchronous) return fetchFollowingRedirects();
    Requester requester = terms.requester();
    if (!terms.scripted()
        && !terms.isPreflight()
        && requester.credentials() == Requester.Credentials.SAME_ORIGIN
        && HttpUrl.parse(terms.url()) instanceof HttpUrl url
        && !requester.staysInOrigin(url)
        && engine.credentialed.asked(
            terms.frame(),
            requester.redirects().isEmpty() ? url : requester.redirects().getFirst()))
      terms = terms.withCredentials();
    Loaded loaded =
        engine
            .traffic()
            .loader()
            .send(
                exchange,
                body,
                embedderPolicy.equals("credentialless")
                    ? requester.with(Requester.Mode.NO_CORS, Requester.Credentials.OMIT)
                    : terms.requester());
    if (terms.isRefusedFont(loaded))
      throw refuse(
          loaded, "blocked by CORS: a font of another origin needs Access-Control-Allow-Origin");
    if (embedderPolicy.equals("require-corp")
        && loaded.header("Cross-Origin-Resource-Policy").isEmpty())
      throw refuse(loaded, "blocked by the page's Cross-Origin-Embedder-Policy");
    if (worker && loaded.status() == 200) return WorkerScripts.prepare(loaded);
    loaded = new DrawnFiles(engine, terms).inspect(loaded, headers.getOrDefault("Accept", ""));
    if (loaded.status() != 200
        || !loaded.header("Content-Type").startsWith("text/css")
        || !headers.getOrDefault("Accept", "").startsWith("text/css")) return loaded;
    return PageSheets.prepare(
        loaded,
        terms.url(),
        terms.requester().mode() == Requester.Mode.NO_CORS
            && !terms.requester().staysInOrigin(HttpUrl.get(terms.url())),
        engine);
  }

  private static IOException refuse(Loaded answer, String why) throws IOException {
    answer.close();
    return new IOException(why);
  }

  /** WebKit follows no redirect of a synchronous load, and would not apply CORS to the next hop. */
  private Loaded fetchFollowingRedirects() throws IOException {
    Traffic traffic = engine.traffic();
    while (true) {
      exchange.markBlocking();
      if (overdue) exchange.abort();
      Loaded loaded = traffic.loader().send(exchange, body, terms.requester());
      if (!loaded.isRedirect() || terms.isPreflight()) return loaded;
      loaded.close();
      HttpUrl from = HttpUrl.get(exchange.url());
      if (terms.requester().redirects().size() >= MOST_REDIRECTS)
        throw new IOException("it redirects without end");
      if (!(from.resolve(loaded.header("Location")) instanceof HttpUrl next)
          || !Origins.of(next).equals(Origins.of(from))
          || (terms.requester().mode() == Requester.Mode.CORS
              && !terms.requester().staysInOrigin(next)))
        throw new IOException(
            "WebView follows a synchronous request's redirects only within the page's origin. Chromium has no such limit.");
      terms = terms.redirected(loaded.status(), next);
      if (terms.method().equals("GET")) {
        body = null;
        headers.keySet().removeIf(name -> name.matches("(?i)content-.*|origin"));
      }
      traffic.end(exchange, "");
      exchange =
          traffic.begin(terms.method(), next.toString(), new TreeMap<>(headers), body, false);
    }
  }

  private void run() {
    Runnable last;
    String problem = "";
    try (Loaded loaded = fetch()) {
      last = deliver(loaded);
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
      OpenLoads.remove(this);
      engine.traffic().end(exchange, outcome);
      if (!cancelled) ending.run();
    });
  }

  /** Hands WebKit an answer, and returns the call that ends the load. */
  private Runnable deliver(Loaded loaded) throws IOException {
    HttpUrl url = HttpUrl.get(exchange.url());
    Map<String, String> answered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    answered.putAll(loaded.headerMap());
    terms.allowWithoutCredentials(answered);
    if (!terms.scripted() && !terms.isNavigation()) MemoryCache.confine(answered);
    String lines =
        answered.entrySet().stream()
            .map(header ->
                header.getKey()
                    + ":"
                    + (ADDRESSES.matcher(header.getKey()).matches()
                        ? header.getValue()
                        : HeaderBytes.toScript(header.getValue()))
                    + "\n")
            .collect(Collectors.joining());
    if (answered.containsKey("Clear-Site-Data"))
      Fx.later(() -> engine.callInAll("clearStorageIfAsked", Json.object()));
    if (body instanceof byte[] sent) tell(() -> webKit.sent(sent.length));
    if (loaded.isRedirect() && asynchronous)
      return () ->
          engine.requests.continuing(
              terms.redirected(
                  loaded.status(), requireNonNullElse(url.resolve(loaded.header("Location")), url)),
              () -> webKit.redirect(loaded.status(), lines));
    if (terms.isNavigation() && loaded.status() != 204)
      tell(() ->
          engine.requests.setEmbedderPolicy(
              terms.frame(),
              Origins.isTrustworthy(url) ? loaded.header("Cross-Origin-Embedder-Policy") : ""));
    String length = loaded.header("Content-Length");
    tell(() ->
        webKit.respond(
            exchange.url(),
            loaded.status(),
            loaded.header("Content-Type"),
            length.matches("\\d{1,18}") ? Long.parseLong(length) : -1,
            lines));
    Consumer<byte[]> scanner =
        terms.isNavigation()
            ? engine.credentialed.documentScanner(url)
            : !terms.scripted()
                    && terms.requester().mode() == Requester.Mode.CORS
                    && terms.requester().credentials() == Requester.Credentials.INCLUDE
                    && loaded.header("Content-Type").contains("script")
                ? engine.credentialed.moduleScanner(url)
                : _ -> {};
    byte[] buffer = new byte[CHUNK];
    for (int count = loaded.body().read(buffer);
        count >= 0 && !cancelled;
        count = loaded.body().read(buffer)) {
      byte[] piece = Arrays.copyOf(buffer, count);
      exchange.received(piece, count);
      scanner.accept(piece);
      if (count > 0) tell(() -> webKit.data(piece, piece.length));
    }
    return terms.isPreflight() && !terms.requester().redirects().isEmpty()
        ? () -> engine.requests.continuing(terms, webKit::finish)
        : webKit::finish;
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
          WebViews.noteActive(engine);
          step.run();
        });
  }
}
