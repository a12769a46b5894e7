package dev.sidedesk.desktop.vnc;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.Size;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Mirror;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One connection to a VNC server. It asks for pictures only while someone watches. */
public final class Vnc implements Mirror {
  private static final int RAW = 0;
  private static final int COPY = 1;
  private static final int RESIZED = -223;
  private static final int CURSOR = -239;
  private static final int LAYOUT = -308;
  private static final int CLIPBOARD = 0xC0A1E5CE;

  // Message types of RFC 6143: the server's, then the client's.
  private static final int FRAMEBUFFER_UPDATE = 0;
  private static final int SET_COLOUR_MAP_ENTRIES = 1;
  private static final int BELL = 2;
  private static final int SERVER_CUT_TEXT = 3;
  private static final int SET_ENCODINGS = 2;
  private static final byte FRAMEBUFFER_UPDATE_REQUEST = 3;
  private static final int KEY_EVENT = 4;
  private static final byte POINTER_EVENT = 5;
  private static final int SET_DESKTOP_SIZE = 251;

  private final DataInputStream in;
  private final DataOutputStream out;
  private final Closeable line;
  private final Framebuffer screen = new Framebuffer();
  private final CutText clipboard = new CutText(this::send);
  private final Signal changed = new Signal();
  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
  private final AtomicLong pixelsSent = new AtomicLong();
  private final BlockingQueue<byte[]> outbox = new LinkedBlockingQueue<>();
  private final Thread writer = Thread.ofVirtual().name("vnc-out").unstarted(this::write);
  private volatile @Nullable String lost;
  private volatile @Nullable Integer screenId;

  /**
   * Shakes hands over two streams, which closing {@code line} ends. {@code onLost} hears of the
   * connection's end.
   */
  public Vnc(
      InputStream from, OutputStream to, Closeable line, @Nullable String password, Runnable onLost)
      throws IOException {
    in = new DataInputStream(new BufferedInputStream(from, 1 << 16));
    out = new DataOutputStream(new BufferedOutputStream(to));
    this.line = line;
    Future<?> alarm =
        CompletableFuture.runAsync(
            this::close, CompletableFuture.delayedExecutor(10, TimeUnit.SECONDS));
    try {
      screen.resize(Handshake.perform(in, out, password));
    } catch (IOException | Failure e) {
      close();
      throw e;
    } finally {
      alarm.cancel(false);
    }
    // SetPixelFormat: 32 bits a pixel, true colour, little-endian RGB.
    send(
        ByteBuffer.allocate(20)
            .putInt(0)
            .put(new byte[] {32, 24, 0, 1, 0, -1, 0, -1, 0, -1, 16, 8, 0, 0, 0, 0}));
    // Taking the cursor's shape keeps it out of the pictures, where it would hide text.
    ByteBuffer encodings = ByteBuffer.allocate(28).putInt(SET_ENCODINGS << 24 | 6);
    IntStream.of(COPY, RAW, RESIZED, LAYOUT, CURSOR, CLIPBOARD).forEach(encodings::putInt);
    send(encodings);
    writer.start();
    Thread.ofVirtual()
        .name("vnc-in")
        .start(() -> {
          read();
          changed.fire();
          onLost.run();
        });
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each is allocated for its one message.
  private void send(ByteBuffer message) {
    if (lost == null) outbox.add(message.array());
  }

  private void write() {
    try {
      while (true) {
        out.write(outbox.take());
        if (outbox.isEmpty()) out.flush();
      }
    } catch (IOException | InterruptedException over) {
      outbox.clear();
    }
  }

  private void read() {
    try {
      while (true) {
        int type = in.readUnsignedByte();
        switch (type) {
          case FRAMEBUFFER_UPDATE -> update();
          case SET_COLOUR_MAP_ENTRIES -> {
            in.skipNBytes(3);
            in.skipNBytes(6L * in.readUnsignedShort());
          }
          case BELL -> {}
          case SERVER_CUT_TEXT -> clipboard.read(in);
          default -> throw new IOException("the server sent a message of the unknown type " + type);
        }

        changed.fire();
      }
    } catch (IOException e) {
      lost =
          e instanceof EOFException || e.getMessage() == null
              ? "the server closed the connection"
              : e.getMessage();
      close();
    }
  }

  private void update() throws IOException {
    in.skipNBytes(1);
    long before = screen.version();
    Size size = screen.size();
    long drawn = 0;
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      int x = in.readUnsignedShort();
      int y = in.readUnsignedShort();
      Size part = new Size(in.readUnsignedShort(), in.readUnsignedShort());
      int encoding = in.readInt();
      switch (encoding) {
        case RAW -> screen.read(in, x, y, part);
        case COPY -> screen.copy(in.readUnsignedShort(), in.readUnsignedShort(), x, y, part);
        case CURSOR -> in.skipNBytes((4L * part.width() + (part.width() + 7) / 8) * part.height());
        case RESIZED -> screen.resize(part);
        case LAYOUT -> {
          int screens = in.readInt() >>> 24;
          if (screens > 0) screenId = in.readInt();
          in.skipNBytes(Math.max(0, 16L * screens - 4));
          if (y == 0) screen.resize(part);
        }
        default ->
            throw new IOException(
                "the server used the encoding " + encoding + ", which was not asked for");
      }
      if (encoding == RAW || encoding == COPY) drawn += (long) part.width() * part.height();
    }
    pixelsSent.addAndGet(drawn);
    if (screen.version() != before) watchers.forEach(Runnable::run);
    if (!watchers.isEmpty()) request(size.equals(screen.size()));
  }

  private void request(boolean onlyChanges) {
    Size size = screen.size();
    send(
        ByteBuffer.allocate(10)
            .put(FRAMEBUFFER_UPDATE_REQUEST)
            .put((byte) (onlyChanges ? 1 : 0))
            .putInt(0)
            .putInt(size.width() << 16 | size.height()));
  }

  /** Why the connection ended, if it has. */
  public Optional<String> lost() {
    return Optional.ofNullable(lost);
  }

  public Framebuffer screen() {
    return screen;
  }

  /** Fires with each message from the server. */
  public Signal changed() {
    return changed;
  }

  /**
   * Waits for a whole new picture, by which the server has also taken all the input sent so far.
   */
  public void refresh(Call call) {
    Runnable unwatch = watch(() -> {});
    try {
      long before = pixelsSent.get();
      request(false);
      if (!changed.await(
          call.deadline().inner(15),
          () ->
              lost != null || pixelsSent.get() - before >= (long) size().width() * size().height()))
        throw new Failure(ErrorCode.TIMEOUT, "The desktop sent no picture within 15 s.");
    } finally {
      unwatch.run();
    }
    if (lost != null)
      throw new Failure(ErrorCode.DISPLAY_LOST, "The desktop's display is gone: " + lost + ".");
  }

  /** Asks for another size; false where the server cannot be asked. */
  public boolean askForSize(Size size) {
    Integer id = screenId;
    int both = size.width() << 16 | size.height();
    if (id != null)
      send(
          ByteBuffer.allocate(24)
              .putShort((short) (SET_DESKTOP_SIZE << 8))
              .putInt(both)
              .putShort((short) (1 << 8))
              .putInt(id)
              .putInt(0)
              .putInt(both)
              .putInt(0));
    return id != null;
  }

  public void setClipboard(String text) {
    clipboard.set(text);
  }

  /** The remote clipboard's text; null while a new one is on its way. */
  public @Nullable String clipboard() {
    return clipboard.text();
  }

  @Override
  public Size size() {
    return screen.size();
  }

  @Override
  public Runnable glance(Runnable changed) {
    return watch(changed);
  }

  @Override
  public Runnable watch(Runnable watcher) {
    watchers.add(watcher);
    request(true);
    watcher.run();
    return () -> watchers.remove(watcher);
  }

  @Override
  public Shot shot() {
    return new Raster(screen.picture());
  }

  private void buttons(int mask, Point at) {
    Size size = size();
    send(
        ByteBuffer.allocate(6)
            .put(POINTER_EVENT)
            .put((byte) mask)
            .putInt(
                Math.clamp(Math.round(at.x()), 0, size.width() - 1) << 16
                    | Math.clamp(Math.round(at.y()), 0, size.height() - 1)));
  }

  @Override
  public synchronized void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    holding(
        modifiers,
        () -> buttons(motion == Motion.PRESS || motion == Motion.DRAG ? 1 << button : 0, at));
  }

  /** Turns the wheel by one notch for each 40 pixels. */
  @Override
  public synchronized void wheel(Point at, double right, double down) {
    boolean vertical = Math.abs(down) >= Math.abs(right);
    double way = vertical ? down : right;
    for (long notches = way == 0 ? 0 : Math.max(1, Math.round(Math.abs(way) / 40));
        notches > 0;
        notches--) {
      buttons((vertical ? 8 : 32) << (way > 0 ? 1 : 0), at);
      buttons(0, at);
    }
  }

  private void key(int keysym, boolean down) {
    if (keysym != 0)
      send(ByteBuffer.allocate(8).putInt(KEY_EVENT << 24 | (down ? 1 << 16 : 0)).putInt(keysym));
  }

  private void holding(int modifiers, Runnable work) {
    Keysyms.held(modifiers).forEach(keysym -> key(keysym, true));
    work.run();
    Keysyms.held(modifiers).forEach(keysym -> key(keysym, false));
  }

  @Override
  public synchronized void press(Key key) {
    // Some servers do not add the Shift that a character needs.
    boolean shifted =
        key.name().matches("[A-Z]") || (key.isCharacter() && Key.SHIFTED.contains(key.name()));
    holding(
        key.modifiers() | (shifted ? Key.SHIFT : 0),
        () -> {
          key(Keysyms.of(key), true);
          key(Keysyms.of(key), false);
        });
  }

  @Override
  public void insert(String text) {
    text.codePoints().forEach(c -> press(keyFor(c)));
  }

  /** The key that types a character. */
  public static Key keyFor(int character) {
    return new Key(
        character == '\n' ? "Enter" : character == '\t' ? "Tab" : Character.toString(character), 0);
  }

  public void close() {
    writer.interrupt();
    try {
      line.close();
    } catch (IOException e) {
      // The server learns of it either way.
    }
  }
}
