package dev.sidedesk.workflow.up;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import java.io.IOException;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/** Asks an address once whether it serves a page, as an API, a debugger or a socket does not. */
public final class PageSniff {
  /** What an address turned out to serve, the likeliest to be the app first. */
  enum Answer {
    PAGE,
    PENDING,
    ERROR_PAGE,
    OTHER,
    NOT_HTTP,
    DEBUGGER
  }

  private static final OkHttpClient CLIENT =
      new OkHttpClient.Builder()
          .proxy(java.net.Proxy.NO_PROXY)
          .followRedirects(false)
          .readTimeout(java.time.Duration.ZERO)
          .build();
  private static final Pattern TAG = Pattern.compile("<[a-zA-Z!]");

  private volatile Answer answer = Answer.PENDING;
  private final Thread asking;

  PageSniff(HttpUrl address) {
    // A printed query may be a token that works once.
    asking =
        Thread.startVirtualThread(() -> answer = ask(address.newBuilder().query(null).build()));
  }

  Answer answer() {
    return answer;
  }

  void cancel() {
    asking.interrupt();
  }

  /**
   * Whether an address answers with a page, or with a page's error. It waits for as long as the
   * server takes.
   */
  public static boolean servesPage(HttpUrl address, Deadline deadline) {
    PageSniff sniff = new PageSniff(address);
    try {
      deadline.poll(20, () -> sniff.answer != Answer.PENDING);
      return sniff.answer.compareTo(Answer.ERROR_PAGE) <= 0;
    } finally {
      sniff.cancel();
    }
  }

  private static Answer ask(HttpUrl address) {
    okhttp3.Request request =
        new okhttp3.Request.Builder()
            .url(address)
            .header("Accept", "text/html")
            .header("Connection", "close")
            .build();
    try (okhttp3.Response response = CLIENT.newCall(request).execute()) {
      if (response.isRedirect()) return Answer.PAGE;
      String type = requireNonNullElse(response.header("Content-Type"), "text/html");
      if (!type.contains("html")) return Answer.OTHER;
      okio.BufferedSource body = response.body().source();
      String start = body.request(1) ? body.getBuffer().readUtf8() : "";
      if (start.startsWith("WebSockets request was expected")) return Answer.DEBUGGER;
      if (response.code() == 404
          || !(start.isBlank() ? body.request(1) : TAG.matcher(start).find())) return Answer.OTHER;
      return response.isSuccessful() ? Answer.PAGE : Answer.ERROR_PAGE;
    } catch (javax.net.ssl.SSLHandshakeException untrusted) {
      // A dev server's own certificate, which is for the tab to judge.
      return Answer.PAGE;
    } catch (IOException e) {
      return Answer.NOT_HTTP;
    }
  }
}
