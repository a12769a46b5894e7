package dev.sidedesk.page.net;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Set;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Response;

/**
 * Keeps OkHttp from sending a request again by itself. It has one switch for that, which also turns
 * off the retry of a read on a pooled connection that the server has closed, and which does not
 * cover the status 503.
 */
final class SingleSend {
  private SingleSend() {}

  /** The statuses that OkHttp answers with another request, or with an exception. */
  private static final Set<Integer> FOLLOWED_UP = Set.of(407, 408, 421, 503);

  /** Added to such a status while it passes OkHttp's follow-up logic. HTTP's have three digits. */
  private static final int DISGUISE = 1000;

  static OkHttpClient.Builder install(OkHttpClient.Builder client) {
    return client.addInterceptor(SingleSend::restoreStatus).addNetworkInterceptor(SingleSend::send);
  }

  private static Response restoreStatus(Interceptor.Chain chain) throws IOException {
    Response response = chain.proceed(chain.request());
    return response.code() < DISGUISE
        ? response
        : response.newBuilder().code(response.code() - DISGUISE).build();
  }

  private static Response send(Interceptor.Chain chain) throws IOException {
    boolean repeatable =
        Set.of("GET", "HEAD").contains(chain.request().method())
            || closeIfStale(requireNonNull(chain.connection()));
    try {
      Response response = chain.proceed(chain.request());
      return FOLLOWED_UP.contains(response.code())
          ? response.newBuilder().code(response.code() + DISGUISE).build()
          : response;
    } catch (IOException broken) {
      if (repeatable) throw broken;
      // OkHttp never retries after this type.
      ProtocolException fatal = new ProtocolException("the connection broke before an answer came");
      fatal.initCause(broken);
      throw fatal;
    }
  }

  /**
   * Closes a connection that the server has hung up, so that the request fails unsent and can take
   * another.
   */
  private static boolean closeIfStale(Connection connection) throws IOException {
    // HTTP/2 has a reader of its own, which notices.
    if (connection.protocol() != Protocol.HTTP_1_1) return false;
    Socket socket = connection.socket();
    try {
      socket.setSoTimeout(1);
      var _ = socket.getInputStream().read();
    } catch (SocketTimeoutException quiet) {
      socket.setSoTimeout(0);
      return false;
    } catch (IOException reset) {
      // As stale as one that ended.
    }
    socket.close();
    return true;
  }
}
