package dev.sidedesk.desktop.vnc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The start of a connection, up to the server's account of its screen. */
final class Handshake {
  private static final int NO_PASSWORD = 1;
  private static final int PASSWORD = 2;

  private Handshake() {}

  /** Returns the screen's size. A refusal that trying again would not fix is a {@link Failure}. */
  static Size perform(DataInputStream in, DataOutputStream out, @Nullable String password)
      throws IOException {
    String greeting = new String(exactly(in, 12), ISO_8859_1);
    if (!greeting.matches("RFB \\d{3}\\.\\d{3}\n"))
      throw new Failure(
          ErrorCode.NO_VNC,
          "What answers there is not a VNC server. For noVNC, give the VNC port (often 5900 or 5901), not the web page's.");
    int offered = greeting.startsWith("RFB 003") ? Integer.parseInt(greeting.substring(8, 11)) : 8;
    int minor = offered >= 8 ? 8 : offered == 7 ? 7 : 3;
    out.writeBytes("RFB 003.00" + minor + "\n");
    out.flush();
    int security = security(in, out, minor, password != null);
    if (security == PASSWORD) {
      if (password == null)
        throw new Failure(ErrorCode.BAD_PASSWORD, "The VNC server wants a \"password\".");
      out.write(response(exactly(in, 16), password));
      out.flush();
    }
    if ((security == PASSWORD || minor == 8) && in.readInt() != 0)
      throw new Failure(ErrorCode.BAD_PASSWORD, "The VNC server refused the password.");
    // Shared, so that the person's own viewer stays connected.
    out.writeByte(1);
    out.flush();
    Size size = new Size(in.readUnsignedShort(), in.readUnsignedShort());
    in.skipNBytes(16);
    text(in);
    return size;
  }

  private static int security(
      DataInputStream in, DataOutputStream out, int minor, boolean hasPassword) throws IOException {
    List<Integer> types = new ArrayList<>();
    if (minor == 3) types.add(in.readInt());
    else for (int left = in.readUnsignedByte(); left > 0; left--) types.add(in.readUnsignedByte());
    if (types.isEmpty() || types.equals(List.of(0)))
      throw new Failure(
          ErrorCode.NO_VNC, "The VNC server refused the connection: " + Text.line(text(in), 200));
    int chosen =
        types.contains(PASSWORD) && (hasPassword || !types.contains(NO_PASSWORD))
            ? PASSWORD
            : NO_PASSWORD;
    if (!types.contains(chosen))
      throw new Failure(
          ErrorCode.NO_VNC,
          "The VNC server offers only the security types "
              + types
              + ". Enable None or VncAuth on it.");
    if (minor > 3) out.writeByte(chosen);
    out.flush();
    return chosen;
  }

  /** The protocol's own scheme: DES, keyed by the first eight bytes with their bits reversed. */
  @SuppressWarnings("InsecureCryptoUsage")
  private static byte[] response(byte[] challenge, String password) {
    byte[] key = Arrays.copyOf(password.getBytes(UTF_8), 8);
    for (int i = 0; i < key.length; i++) key[i] = (byte) (Integer.reverse(key[i]) >>> 24);
    try {
      Cipher des = Cipher.getInstance("DES/ECB/NoPadding");
      des.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "DES"));
      return des.doFinal(challenge);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String text(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > 1 << 16)
      throw new IOException("the server sent a text of " + length + " bytes");
    return new String(exactly(in, length), UTF_8);
  }

  static byte[] exactly(DataInputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) throw new EOFException("the server closed the connection");
    return bytes;
  }
}
