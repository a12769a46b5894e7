package dev.sidedesk.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One connection to the desk. A desk counts as there only once it has answered the handshake. */
public final class Link implements Closeable {
  private static final int HANDSHAKE_MILLIS = 15_000;

  private final SocketChannel channel;
  private final LineReader lines;
  private Map<?, ?> desk = Map.of();
  private volatile boolean timedOut;

  private Link(SocketChannel channel) {
    this.channel = channel;
    this.lines = new LineReader(Channels.newInputStream(channel), Integer.MAX_VALUE);
  }

  /** Connects with no handshake; null when nothing listens. */
  public static @Nullable Link connect(Address address) throws IOException {
    try {
      // Opening first tells a sandbox that denies all unix sockets from a desk that is absent.
      SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
      try {
        if (Files.exists(address.folder())) address.verify();
        channel.connect(UnixDomainSocketAddress.of(address.socket()));
        return new Link(channel);
      } catch (IOException e) {
        channel.close();
        throw e;
      }
    } catch (Unreachable e) {
      throw e;
    } catch (UnsupportedOperationException e) {
      throw Unreachable.denied(address);
    } catch (IOException e) {
      if (Unreachable.isDenial(e)) throw Unreachable.denied(address);
      return null;
    }
  }

  /** The params of {@code initialize} for a caller. */
  public static Map<String, Object> hello(String cwd, Map<String, String> env) {
    Map<String, Object> hello = new HashMap<>();
    hello.put("protocol", BuildVersion.PROTOCOL);
    hello.put("cwd", cwd);
    hello.put("env", env);
    hello.put("acknowledges", true);
    return hello;
  }

  /** The params of {@code initialize} for a caller in this process's folder. */
  public static Map<String, Object> hello(Map<String, String> env) {
    return hello(System.getProperty("user.dir"), env);
  }

  /**
   * The params of {@code initialize} for a client that only asks for the status, and so may join a
   * desk of any ceiling.
   */
  public static Map<String, Object> onlooker(Map<String, String> env) {
    Map<String, String> others = new HashMap<>(env);
    others.remove("SIDEDESK_PERMISSIONS");
    return hello(others);
  }

  /** Connects and shakes hands; null when no desk is there, or it went away meanwhile. */
  public static @Nullable Link join(Address address, Map<String, Object> hello) throws IOException {
    Link link = connect(address);
    if (link == null) return null;
    Map<?, ?> answer;
    try {
      answer = link.ask("initialize", hello, HANDSHAKE_MILLIS);
    } catch (IOException e) {
      link.close();
      if (link.timedOut)
        throw new Unreachable(
            "no_answer",
            "The desk at "
                + address.socket()
                + " does not answer. Run `sidedesk serve stop`, then try again.");
      return null;
    }
    if (answer.get("result") instanceof Map<?, ?> result
        && String.valueOf(BuildVersion.PROTOCOL).equals(result.get("protocol"))) {
      link.desk = result;
      return link;
    }
    link.close();
    Map<?, ?> about = answer.get("result") instanceof Map<?, ?> result ? result : Map.of();
    if (answer.get("error") instanceof Map<?, ?> error) {
      if (!(error.get("data") instanceof Map<?, ?> data))
        throw new Unreachable(
            "refused",
            "The running desk refused to be joined: "
                + error.get("message")
                + " If it is of another version, run `sidedesk serve stop` and try again.");
      if (data.get("code") instanceof String code)
        throw new Unreachable(code, String.valueOf(error.get("message")));
      about = data;
    }
    throw new Unreachable(
        "protocol_mismatch",
        "The running desk (version "
            + about.get("version")
            + ") speaks protocol "
            + about.get("protocol")
            + ", and this sidedesk ("
            + BuildVersion.current()
            + ") speaks protocol "
            + BuildVersion.PROTOCOL
            + ". Run `sidedesk serve stop`, which closes its tabs, then try again.");
  }

  /** What the desk said of itself in the handshake. */
  public Map<?, ?> desk() {
    return desk;
  }

  /** Sends one request and returns the whole answer. For a link with nothing else under way. */
  public Map<?, ?> ask(String method, Map<String, ?> params) throws IOException {
    send(
        "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\""
            + method
            + "\",\"params\":"
            + PlainJson.write(params)
            + "}");
    String line = receive();
    if (line == null) throw new EOFException("the desk closed the connection");
    return PlainJson.read(line);
  }

  /** Sends one request and returns its result, which is empty if the answer is an error. */
  public Map<?, ?> result(String method, Map<String, ?> params) throws IOException {
    return ask(method, params).get("result") instanceof Map<?, ?> result ? result : Map.of();
  }

  /** Sends one request, and closes the link if no answer comes in time. */
  public Map<?, ?> ask(String method, Map<String, ?> params, int millis) throws IOException {
    Thread alarm =
        new Thread(
            new Runnable() {
              @Override
              public void run() {
                try {
                  Thread.sleep(millis);
                  timedOut = true;
                  close();
                } catch (InterruptedException answered) {
                  // The answer came in time.
                }
              }
            },
            "link-alarm");
    alarm.setDaemon(true);
    alarm.start();
    try {
      return ask(method, params);
    } finally {
      alarm.interrupt();
    }
  }

  /** Tells the desk that a reply reached the agent, so that the comments in it count as read. */
  public void acknowledge(long id) throws IOException {
    send("{\"jsonrpc\":\"2.0\",\"method\":\"acknowledge\",\"params\":{\"id\":" + id + "}}");
  }

  public synchronized void send(String line) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap((line + "\n").getBytes(UTF_8));
    while (bytes.hasRemaining()) channel.write(bytes);
  }

  public @Nullable String receive() throws IOException {
    return lines.next();
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // Nothing more can be done with a link that will not close.
    }
  }
}
