package dev.sidedesk.terminal.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Size;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * The frames between desk and keeper: a type, a length, a number and bytes. Each terminal has a
 * connection of its own.
 */
final class Wire implements Closeable {
  /** A frame's type, sent as its ordinal. Only add at the end: a keeper can outlive an upgrade. */
  enum Opcode {
    SPAWN,
    ATTACH,
    LIST,
    STOP,
    READY,
    REFUSED,
    INPUT,
    RESIZE,
    CLOSE,
    CHECKPOINT,
    MODE,
    OUTPUT,
    LIVE,
    EXIT
  }

  @SuppressWarnings("ArrayRecordComponent")
  record Packet(Opcode type, long number, byte[] bytes) {
    /** The bytes as texts, each ended by a NUL. */
    List<String> texts() {
      List<String> texts = List.of(new String(bytes, UTF_8).split("\0", -1));
      return texts.subList(0, texts.size() - 1);
    }
  }

  /** The numbers of a MODE question. */
  static final int MODE_WITH_FOREGROUND = 1;

  static final int MODE_WITH_READERS = 2;

  private static final byte[] NONE = {};

  private final SocketChannel channel;
  private final DataInputStream in;

  Wire(SocketChannel channel) {
    this.channel = channel;
    this.in =
        new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel), 16 * 1024));
  }

  static Wire connect(Path socket) throws IOException {
    return new Wire(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
  }

  static byte[] texts(List<String> texts) {
    StringBuilder joined = new StringBuilder();
    for (String text : texts) joined.append(text).append('\0');
    return joined.toString().getBytes(UTF_8);
  }

  /** A size as a frame's number. */
  static long pack(Size size) {
    return ((long) size.width() << 16) | size.height();
  }

  static Size unpack(long size) {
    return new Size((int) (size >> 16), (int) (size & 0xFFFF));
  }

  Packet read() throws IOException {
    int type = in.readUnsignedByte();
    int length = in.readInt();
    if (type >= Opcode.values().length || length < 0 || length > 64 << 20)
      throw new IOException("not a keeper's frame");
    Packet frame = new Packet(Opcode.values()[type], in.readLong(), new byte[length]);
    in.readFully(frame.bytes());
    return frame;
  }

  void write(Opcode type, long number) throws IOException {
    write(type, number, NONE);
  }

  @SuppressWarnings("EnumOrdinal")
  synchronized void write(Opcode type, long number, byte[] bytes) throws IOException {
    ByteBuffer frame =
        ByteBuffer.allocate(13 + bytes.length)
            .put((byte) type.ordinal())
            .putInt(bytes.length)
            .putLong(number)
            .put(bytes)
            .flip();
    while (frame.hasRemaining()) channel.write(frame);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      // The other side learns of it either way.
    }
  }
}
