package dev.sidedesk.desktop.x11;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Box;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * The few X requests that VNC has no words for: listing and focusing windows, and freeing keys.
 * Xlib is not used, since it ends the process when its display dies.
 */
public final class X11 implements Closeable {
  public static final String SCHEME = "MIT-MAGIC-COOKIE-1";

  // Opcodes of the core protocol. GET_INPUT_FOCUS serves as a round trip, as in XSync.
  private static final int GET_GEOMETRY = 14;
  private static final int INTERN_ATOM = 16;
  private static final int GET_PROPERTY = 20;
  private static final int SEND_EVENT = 25;
  private static final int TRANSLATE_COORDINATES = 40;
  private static final int GET_INPUT_FOCUS = 43;
  private static final int CHANGE_KEYBOARD_MAPPING = 100;
  private static final int GET_KEYBOARD_MAPPING = 101;

  private static final int CLIENT_MESSAGE = 33;
  private static final int SUBSTRUCTURE_EVENTS = 0x180000;
  private final SocketChannel channel;
  private final DataInputStream in;
  private final Map<String, Integer> atoms = new HashMap<>();
  private final int root;
  private int sent;

  public X11(Path socket, byte[] cookie) throws IOException {
    channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
    in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    // A display that a program has grabbed must not hold a call for ever.
    CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(this::close);
    write(
        ByteBuffer.allocate(48)
            .putInt('B' << 24 | 11)
            .putInt(SCHEME.length())
            .putInt(cookie.length << 16)
            .put(SCHEME.getBytes(UTF_8))
            .putShort((short) 0)
            .put(cookie));
    ByteBuffer head = read(8);
    ByteBuffer setup = read(4 * head.getChar(6));
    if (head.get(0) != 1) throw new IOException("the display refused its own cookie");
    root = setup.getInt(32 + padded(setup.getChar(16)) + 8 * (setup.get(21) & 255));
  }

  private static int padded(int length) {
    return (length + 3) / 4 * 4;
  }

  private void write(ByteBuffer bytes) throws IOException {
    for (bytes.clear(); bytes.hasRemaining(); ) channel.write(bytes);
  }

  private ByteBuffer read(int count) throws IOException {
    byte[] bytes = new byte[count];
    in.readFully(bytes);
    return ByteBuffer.wrap(bytes);
  }

  private void tell(int operation, int detail, int... words) throws IOException {
    ByteBuffer request =
        ByteBuffer.allocate(4 + 4 * words.length)
            .putInt(operation << 24 | detail << 16 | (words.length + 1));
    IntStream.of(words).forEach(request::putInt);
    write(request);
    sent++;
  }

  /**
   * Sends a request and returns its reply; all zeros for an error, as when a window has just gone.
   */
  private ByteBuffer ask(int operation, int... words) throws IOException {
    tell(operation, 0, words);
    while (true) {
      ByteBuffer head = read(32);
      ByteBuffer rest = read(head.get(0) == 1 ? 4 * head.getInt(4) : 0);
      if ((head.get(0) & 255) > 1 || head.getChar(2) != (char) sent) continue;
      return head.get(0) == 0
          ? ByteBuffer.allocate(32)
          : ByteBuffer.allocate(32 + rest.limit()).put(head).put(rest);
    }
  }

  private int atom(String name) throws IOException {
    if (atoms.get(name) instanceof Integer known) return known;
    int[] words = new int[1 + padded(name.length()) / 4];
    ByteBuffer.allocate(4 * words.length)
        .putInt(name.length() << 16)
        .put(name.getBytes(UTF_8))
        .clear()
        .asIntBuffer()
        .get(words);
    int atom = ask(INTERN_ATOM, words).getInt(8);
    atoms.put(name, atom);
    return atom;
  }

  private ByteBuffer property(int window, String name) throws IOException {
    ByteBuffer reply = ask(GET_PROPERTY, window, atom(name), 0, 0, 1024);
    return reply.slice(32, reply.getInt(16) * reply.get(1) / 8);
  }

  private List<Integer> numbers(int window, String name) throws IOException {
    IntBuffer values = property(window, name).asIntBuffer();
    return IntStream.range(0, values.limit()).mapToObj(values::get).toList();
  }

  /** The managed windows, front first. */
  public List<XWindow> windows() throws IOException {
    List<Integer> active = numbers(root, "_NET_ACTIVE_WINDOW");
    List<XWindow> windows = new ArrayList<>();
    for (int id : numbers(root, "_NET_CLIENT_LIST_STACKING").reversed()) {
      String title = UTF_8.decode(property(id, "_NET_WM_NAME")).toString();
      ByteBuffer size = ask(GET_GEOMETRY, id);
      ByteBuffer place = ask(TRANSLATE_COORDINATES, id, root, 0);
      if (size.get(0) == 0) continue;
      windows.add(
          new XWindow(
              id,
              title.isEmpty() ? ISO_8859_1.decode(property(id, "WM_NAME")).toString() : title,
              new Box(place.getShort(12), place.getShort(14), size.getChar(16), size.getChar(18)),
              active.contains(id),
              numbers(id, "_NET_WM_STATE").contains(atom("_NET_WM_STATE_HIDDEN"))));
    }
    return windows;
  }

  /** Asks the window manager to focus a window, as a task bar would. */
  public void focus(int window) throws IOException {
    tell(
        SEND_EVENT,
        0,
        root,
        SUBSTRUCTURE_EVENTS,
        CLIENT_MESSAGE << 24 | 32 << 16,
        window,
        atom("_NET_ACTIVE_WINDOW"),
        2,
        0,
        0,
        0,
        0);
    ask(GET_INPUT_FOCUS);
  }

  /** The key codes that have no symbol. */
  public List<Integer> freeKeys() throws IOException {
    ByteBuffer map = ask(GET_KEYBOARD_MAPPING, 8 << 24 | 248 << 16);
    int each = map.get(1);
    return IntStream.range(8, 256)
        .filter(code ->
            IntStream.range(0, each)
                .allMatch(i -> map.getInt(32 + 4 * ((code - 8) * each + i)) == 0))
        .boxed()
        .toList();
  }

  public void clearKeys(List<Integer> codes) throws IOException {
    for (int code : codes) tell(CHANGE_KEYBOARD_MAPPING, 1, code << 24 | 1 << 16, 0);
    ask(GET_INPUT_FOCUS);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // The display learns of it either way.
    }
  }
}
