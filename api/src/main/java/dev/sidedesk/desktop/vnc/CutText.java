package dev.sidedesk.desktop.vnc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The remote clipboard: UTF-8 where the server has the extension for it, else Latin-1. */
final class CutText {
  private static final int MOST_BYTES = 8 << 20;
  private static final int TEXT = 1;
  private static final int CAPABILITIES = 1 << 24;
  private static final int REQUEST = 1 << 25;
  private static final int NOTIFY = 1 << 27;
  private static final int PROVIDE = 1 << 28;

  private final Consumer<ByteBuffer> send;
  private volatile boolean extended;
  private volatile String text = "";
  private volatile boolean awaited;

  CutText(Consumer<ByteBuffer> send) {
    this.send = send;
  }

  /** The text; null while the server has announced a new one and not yet sent it. */
  @Nullable String text() {
    return awaited ? null : text;
  }

  void set(String newText) {
    if (!extended && !ISO_8859_1.newEncoder().canEncode(newText))
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "This VNC server's clipboard holds only Latin-1 text. Use \"type\".");
    text = newText;
    awaited = false;
    if (extended) sendExtended(NOTIFY | TEXT, new byte[0]);
    else
      send.accept(
          ByteBuffer.allocate(8 + newText.length())
              .putInt(6 << 24)
              .putInt(newText.length())
              .put(newText.getBytes(ISO_8859_1)));
  }

  private void sendExtended(int flags, byte[] rest) {
    send.accept(
        ByteBuffer.allocate(12 + rest.length)
            .putInt(6 << 24)
            .putInt(-4 - rest.length)
            .putInt(flags)
            .put(rest));
  }

  /** Reads a ServerCutText message, after its type. */
  void read(DataInputStream in) throws IOException {
    in.skipNBytes(3);
    long length = in.readInt();
    if (Math.abs(length) > MOST_BYTES) {
      in.skipNBytes(Math.abs(length));
    } else if (length >= 0) {
      text = new String(Handshake.exactly(in, (int) length), ISO_8859_1);
      awaited = false;
    } else {
      DataInputStream message =
          new DataInputStream(new ByteArrayInputStream(Handshake.exactly(in, (int) -length)));
      readExtended(message.readInt(), message);
    }
  }

  private void readExtended(int flags, InputStream rest) throws IOException {
    if ((flags & CAPABILITIES) != 0) {
      extended = true;
      sendExtended(CAPABILITIES | REQUEST | NOTIFY | PROVIDE | TEXT, new byte[4]);
    } else if ((flags & NOTIFY) != 0) {
      awaited = (flags & TEXT) != 0;
      if (awaited) sendExtended(REQUEST | TEXT, new byte[0]);
      else text = "";
    } else if ((flags & REQUEST) != 0) {
      byte[] bytes = (text.replaceAll("\r?\n", "\r\n") + "\0").getBytes(UTF_8);
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(packed))) {
        out.writeInt(bytes.length);
        out.write(bytes);
      }
      sendExtended(PROVIDE | TEXT, packed.toByteArray());
    } else if ((flags & PROVIDE) != 0 && (flags & TEXT) != 0) {
      try (DataInputStream unpacked = new DataInputStream(new InflaterInputStream(rest))) {
        text =
            new String(unpacked.readNBytes(Math.clamp(unpacked.readInt(), 0, MOST_BYTES)), UTF_8)
                .replace("\0", "")
                .replace("\r\n", "\n");
      }
      awaited = false;
    }
  }
}
