package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.Socket;
import javax.net.SocketFactory;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * A socket for plain HTTP that translates each message's head to and from {@link HeaderBytes}.
 * OkHttp takes headers for UTF-8, and would corrupt a cookie that is not.
 */
final class HeaderSocket extends Socket {
  private static final int LONGEST_LINE = 256 << 10;

  private volatile boolean writingHead;
  private volatile boolean readingHead;

  static OkHttpClient.Builder install(OkHttpClient.Builder client) {
    return client.socketFactory(new Factory()).addNetworkInterceptor(HeaderSocket::expectHeads);
  }

  private static Response expectHeads(Interceptor.Chain chain) throws IOException {
    if (requireNonNull(chain.connection()).socket() instanceof HeaderSocket socket) {
      socket.writingHead = true;
      socket.readingHead = true;
    }
    return chain.proceed(chain.request());
  }

  private @Nullable InputStream input;

  @Override
  public synchronized InputStream getInputStream() throws IOException {
    if (input == null) input = new Reader(new BufferedInputStream(super.getInputStream()));
    return input;
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return new Writer(super.getOutputStream());
  }

  private final class Reader extends InputStream {
    private final InputStream raw;
    private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

    Reader(InputStream raw) {
      this.raw = raw;
    }

    @Override
    public int read() throws IOException {
      return source().read();
    }

    @Override
    public int read(byte[] into, int from, int most) throws IOException {
      return source().read(into, from, most);
    }

    private InputStream source() throws IOException {
      if (line.available() > 0) return line;
      if (!readingHead) return raw;
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int c = raw.read(); c >= 0; c = raw.read()) {
        bytes.write(c);
        if (c == '\n' || bytes.size() > LONGEST_LINE) break;
      }
      String text = HeaderBytes.decode(bytes.toByteArray());
      if (text.contains("\0")) throw new ProtocolException("the answer has a NUL in its headers");
      readingHead = !text.isBlank();
      // A carriage return alone ends a header too.
      line =
          new ByteArrayInputStream(
              text.replaceAll("(?<=[^\\r])\\r++(?=[^\\n])", "\r\n").getBytes(UTF_8));
      return line;
    }

    @Override
    public void close() throws IOException {
      raw.close();
    }
  }

  private final class Writer extends OutputStream {
    private final OutputStream raw;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();

    /** The last four bytes of the head so far. */
    private int tail;

    Writer(OutputStream raw) {
      this.raw = raw;
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) throws IOException {
      int at = from;
      while (writingHead && at < from + count) {
        head.write(bytes[at]);
        tail = tail << 8 | Byte.toUnsignedInt(bytes[at++]);
        if (tail == 0x0D0A0D0A) {
          writingHead = false;
          raw.write(HeaderBytes.encode(head.toString(UTF_8)));
          head.reset();
        }
      }
      if (at < from + count) raw.write(bytes, at, from + count - at);
    }

    @Override
    public void close() throws IOException {
      raw.close();
    }
  }

  /** OkHttp asks only for sockets that it connects itself. */
  private static final class Factory extends SocketFactory {
    @Override
    public Socket createSocket() throws IOException {
      Socket socket = new HeaderSocket();
      // A head and its body are written apart.
      socket.setTcpNoDelay(true);
      return socket;
    }

    @Override
    public Socket createSocket(String host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }
  }
}
