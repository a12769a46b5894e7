package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import java.io.ByteArrayOutputStream;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;

/** One request of a page and what came of it, as the log shows it. */
public final class Exchange {
  private static final int BODY_KEPT = 8_000;

  private final String id;
  private final String method;
  private final String url;
  private final Map<String, String> headers;
  private final String sent;
  private final long started = System.nanoTime();
  private final long time = System.currentTimeMillis();
  private final KeptContent content = new KeptContent();
  private final StreamMessages messages = new StreamMessages();
  private volatile boolean mocked;
  private final ByteArrayOutputStream received = new ByteArrayOutputStream();
  private volatile Map<String, String> answerHeaders = Map.of();
  private volatile int status;
  private volatile boolean declaresShadowRoot;
  private String tail = "";
  private volatile String type = "";
  private volatile String problem = "";
  private volatile long millis = -1;
  private volatile boolean cancelled;
  private volatile boolean aborted;
  private volatile boolean blocking;
  private volatile Runnable abort = () -> {};

  Exchange(
      String id, String method, String url, Map<String, String> headers, byte @Nullable [] body) {
    this.id = id;
    this.method = method;
    this.url = url;
    this.headers = headers;
    this.sent = body == null ? "" : new String(body, 0, Math.min(body.length, BODY_KEPT), UTF_8);
  }

  public String id() {
    return id;
  }

  public String method() {
    return method;
  }

  public String url() {
    return url;
  }

  /** The request's body as text; empty where it has none, or where that is too long to be kept. */
  public String sentText() {
    return sent.getBytes(UTF_8).length < BODY_KEPT ? sent : "";
  }

  /**
   * Whether it has a body that was too long to keep, or that the engine did not show, as with a
   * form's files.
   */
  public boolean hasUnreadBody() {
    return sentText().isEmpty()
        && (!sent.isEmpty()
            || headers.values().stream().anyMatch(value -> value.startsWith("multipart/")));
  }

  public int status() {
    return status;
  }

  /** Why there was no whole answer, or empty. */
  public String problem() {
    return problem;
  }

  Map<String, String> headers() {
    return headers;
  }

  long started() {
    return started;
  }

  /** When it began, in the system's milliseconds. */
  public long time() {
    return time;
  }

  /** When it ended, in the system's milliseconds, or now if it has not. */
  public long endTime() {
    return millis < 0 ? System.currentTimeMillis() : time + millis + 1;
  }

  public String type() {
    return type;
  }

  boolean isPreflight() {
    return headers.containsKey("Access-Control-Request-Method");
  }

  /** The body as text: whole where that is still kept, else its start. It may wait. */
  public String answerText() {
    return new String(content().orElseGet(received::toByteArray), UTF_8);
  }

  public Map<String, String> answerHeaders() {
    return answerHeaders;
  }

  public boolean isPrefetch() {
    return headers.keySet().stream()
        .anyMatch(name -> name.toLowerCase(Locale.ROOT).endsWith("prefetch"));
  }

  void markMocked() {
    mocked = true;
  }

  public boolean isMocked() {
    return mocked;
  }

  void keepContent(AtomicLong room) {
    content.keep(room);
  }

  public long dropContent() {
    return content.drop();
  }

  /** For an engine that holds the body itself. */
  public void setContent(Supplier<Optional<byte[]>> source) {
    content.setSource(source);
  }

  /** The whole body as the page got it; empty where that was not kept. It may wait. */
  public Optional<byte[]> content() {
    return millis < 0 || !problem.isEmpty() ? Optional.empty() : content.bytes();
  }

  /** Whether it is a script, a style sheet or a font that loaded. A dev server has hundreds. */
  public boolean isRoutine() {
    return method.equals("GET")
        && !mocked
        && (status == 200 || status == 304)
        && problem.isEmpty()
        && (isScript() || type.startsWith("text/css") || type.startsWith("font/"));
  }

  /** Whether it is under way and can be expected to end. */
  public boolean isAwaited() {
    return millis < 0 && endsByItself();
  }

  boolean endsByItself() {
    return !cancelled && !type.startsWith("text/event-stream") && !asksForEvents();
  }

  boolean asksForEvents() {
    return "text/event-stream".equals(headers.get("Accept"));
  }

  public boolean hasFailed() {
    return status >= 400 || (!cancelled && !problem.isEmpty());
  }

  /** Breaks it off, as a failure. */
  public void abort() {
    aborted = true;
    abort.run();
  }

  boolean isAborted() {
    return aborted;
  }

  /** Notes that the page's thread waits for it, as for a synchronous XMLHttpRequest. */
  public void markBlocking() {
    blocking = true;
  }

  boolean isBlocking() {
    return blocking;
  }

  boolean isRedirect() {
    return Set.of(301, 302, 303, 307, 308).contains(status);
  }

  public boolean isScript() {
    return method.equals("GET") && (type.contains("javascript") || type.contains("ecmascript"));
  }

  /** Whether the answer is HTML that declares a shadow root. */
  boolean declaresShadowRoot() {
    return declaresShadowRoot;
  }

  public void cancel() {
    cancelled = true;
    abort();
  }

  void onCancel(Runnable action) {
    abort = action;
    if (aborted) action.run();
  }

  void answered(Loaded loaded) {
    answered(loaded.status(), loaded.header("Content-Type"), loaded.headerMap());
  }

  public void answered(int newStatus, String newType, Map<String, String> newHeaders) {
    status = newStatus;
    type = newType;
    answerHeaders = newHeaders;
  }

  /** Whether the log keeps the start of this answer's body. */
  public boolean keepsBody() {
    return status >= 400 || type.matches("(?i)(text/(?!css|javascript)|.*(json|xml|form)).*");
  }

  /** Notes bytes of the answer's body. */
  public void received(byte[] bytes, int length) {
    if (isStream()) {
      messages.events(bytes, length);
      return;
    }
    content.add(bytes, length);
    if (type.contains("html") && !declaresShadowRoot) {
      String text = tail + new String(bytes, 0, length, ISO_8859_1);
      declaresShadowRoot = text.contains("shadowrootmode");
      tail = text.substring(Math.max(0, text.length() - 16));
    }
    if (received.size() < BODY_KEPT && keepsBody())
      received.write(bytes, 0, Math.min(length, BODY_KEPT - received.size()));
  }

  void ended(String why) {
    problem = why;
    millis = (System.nanoTime() - started) / 1_000_000;
    abort = () -> {};
  }

  /** Its id, method, address and outcome. */
  public String line() {
    String outcome =
        status > 0
            ? status + (problem.isEmpty() || cancelled ? "" : ", then " + problem)
            : cancelled ? "cancelled" : millis < 0 ? "no answer yet" : problem;
    return id
        + " "
        + method
        + " "
        + Text.cut(url.replaceFirst("(?<=://)([^/:@]*):[^/]*@", "$1:(password)@"), 200)
        + " → "
        + outcome
        + (mocked ? " (mocked)" : "");
  }

  /** The line, with the start of the body as text. */
  public String summary() {
    return line() + (bodyText().isEmpty() ? "" : ": " + bodyText());
  }

  public StreamMessages messages() {
    return messages;
  }

  /** Whether it is a WebSocket or an event stream. */
  public boolean isStream() {
    return status == 101 || type.startsWith("text/event-stream");
  }

  /** The line, with how long it took or how many messages it has had. */
  public String timedLine() {
    return line() + (isStream() ? messages.summary() : millis < 0 ? "" : " in " + millis + " ms");
  }

  /** What the server said of a failure, or why it said nothing. */
  public String why() {
    return status == 0 ? problem : bodyText();
  }

  private String bodyText() {
    String body = received.toString(UTF_8);
    return Text.line(type.contains("html") ? Jsoup.parse(body).text() : body, 300);
  }

  public String details() {
    if (isStream()) return timedLine() + messages.listing();
    StringBuilder text = new StringBuilder(timedLine()).append("\nRequest headers:");
    headers.forEach((name, value) ->
        text.append("\n  ").append(name).append(": ").append(Text.cut(value, 300)));
    if (!sent.isEmpty()) text.append("\nRequest body:\n").append(sent);
    text.append("\nResponse headers:");
    answerHeaders.forEach((name, value) ->
        text.append("\n  ").append(name).append(": ").append(Text.cut(value, 300)));
    if (received.size() > 0)
      text.append(
              received.size() < BODY_KEPT
                  ? "\nResponse body:\n"
                  : "\nResponse body (its first " + BODY_KEPT + " bytes):\n")
          .append(received.toString(UTF_8));
    return text.toString();
  }

  /** How long it took; empty while it is under way. */
  public OptionalLong millis() {
    return millis < 0 ? OptionalLong.empty() : OptionalLong.of(millis);
  }
}
