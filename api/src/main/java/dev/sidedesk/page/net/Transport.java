package dev.sidedesk.page.net;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.zip.Inflater;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.CompressionInterceptor;
import okhttp3.ConnectionSpec;
import okhttp3.Dns;
import okhttp3.Gzip;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import okhttp3.brotli.Brotli;
import okio.BufferedSource;
import okio.InflaterSource;
import okio.Source;

/** The HTTP clients. Plain http is always HTTP/1.1, and TLS is set up only when first needed. */
final class Transport {
  private Transport() {}

  static OkHttpClient clientFor(HttpUrl url) {
    return !url.isHttps()
        ? Plain.CLIENT
        : Loopback.isHost(url.host()) ? Local.CLIENT : Secure.CLIENT;
  }

  private static OkHttpClient.Builder base() {
    okhttp3.Dispatcher dispatcher =
        new okhttp3.Dispatcher(Executors.newVirtualThreadPerTaskExecutor());
    dispatcher.setMaxRequests(1024);
    dispatcher.setMaxRequestsPerHost(256);
    return SingleSend.install(new OkHttpClient.Builder())
        .addInterceptor(new CompressionInterceptor(Gzip.INSTANCE, new Deflate(), Brotli.INSTANCE))
        .addNetworkInterceptor(Transport::allowEmptyBody)
        .followRedirects(false)
        .connectTimeout(Duration.ofSeconds(20))
        .readTimeout(Duration.ZERO)
        .writeTimeout(Duration.ZERO)
        .proxy(java.net.Proxy.NO_PROXY)
        .dispatcher(dispatcher)
        .connectionPool(new okhttp3.ConnectionPool(12, 4, TimeUnit.SECONDS))
        // A dev server may listen on either loopback address, and no resolver need know
        // *.localhost.
        .dns(host ->
            host.equals("localhost") || host.endsWith(".localhost")
                ? List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1"))
                : Dns.SYSTEM.lookup(host));
  }

  /** Servers label empty bodies as compressed too, which the decoders refuse. */
  private static Response allowEmptyBody(Interceptor.Chain chain) throws IOException {
    Response response = chain.proceed(chain.request());
    return response.header("Content-Encoding") != null
            && response.code() != 101
            && response.body().source().exhausted()
        ? response.newBuilder().removeHeader("Content-Encoding").build()
        : response;
  }

  private static final class Deflate implements CompressionInterceptor.DecompressionAlgorithm {
    @Override
    public String getEncoding() {
      return "deflate";
    }

    @Override
    public Source decompress(BufferedSource compressed) {
      return new InflaterSource(compressed, new Inflater());
    }
  }

  private static final class Plain {
    static final OkHttpClient CLIENT =
        HeaderSocket.install(base()).connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)).build();
  }

  private static final class Secure {
    static final OkHttpClient CLIENT = base().build();
  }

  /**
   * For loopback alone, where dev servers sign their own certificates and nobody can be in between.
   */
  private static final class Local implements X509TrustManager {
    static final OkHttpClient CLIENT = client();

    private static OkHttpClient client() {
      try {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, new TrustManager[] {new Local()}, null);
        return base()
            .sslSocketFactory(context.getSocketFactory(), new Local())
            .hostnameVerifier((host, _) -> Loopback.isHost(host))
            .build();
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }

  /** Why a request got no answer, and what to try. */
  static String explain(IOException e, HttpUrl url) {
    return switch (e) {
      case ConnectException _ ->
          "connection refused: nothing listens on "
              + url.host()
              + ":"
              + url.port()
              + ". Is the server running?";
      case UnknownHostException _ -> "the host " + url.host() + " was not found.";
      case SSLException _ ->
          "no secure connection ("
              + Text.line(String.valueOf(e.getMessage()), 120)
              + "). Self-signed certificates are accepted on loopback only.";
      case SocketTimeoutException _ -> "the connection timed out.";
      default -> Text.line(requireNonNullElse(e.getMessage(), "the connection broke"), 200);
    };
  }
}
