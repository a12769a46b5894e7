package dev.sidedesk.desktop.vnc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.Fuzz;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class VncFuzzTest {
  /**
   * A server's whole side of a session: a 2x2 screen, drawn, copied and resized, then each kind of
   * clipboard.
   */
  private static final String SESSION =
      "RFB 003.008\n"
          + new String(
              HexFormat.of()
                  .parseHex(
                      "0101"
                          + "00000000"
                          + "00020002"
                          + "00".repeat(16)
                          + "0000000178"
                          + "00000004"
                          + "0000000000020001"
                          + "00000000"
                          + "0000ff0000ff0000"
                          + "0000000100020001"
                          + "00000001"
                          + "00000000"
                          + "0000000000010001"
                          + "ffffff11"
                          + "0000000080"
                          + "0000000000020002"
                          + "fffffecc"
                          + "01000000"
                          + "00".repeat(16)
                          + "02"
                          + "010000000001"
                          + "00".repeat(6)
                          + "03000000fffffff8"
                          + "1f000001"
                          + "00000000"
                          + "03000000fffffffc"
                          + "0a000001"
                          + "03000000000000026869"),
              ISO_8859_1);

  private static Vnc played(String session) throws Exception {
    CountDownLatch over = new CountDownLatch(1);
    Vnc vnc =
        new Vnc(
            new ByteArrayInputStream(session.getBytes(ISO_8859_1)),
            OutputStream.nullOutputStream(),
            () -> {},
            "password",
            over::countDown);
    assertThat(over.await(20, TimeUnit.SECONDS)).as("the reader ended in good order").isTrue();
    return vnc;
  }

  @Test
  void theWholeSessionIsUnderstood() throws Exception {
    Vnc vnc = played(SESSION);
    assertThat(vnc.screen().picture().getRGB(0, 0, 2, 2, null, 0, 2))
        .containsExactly(0xFFFF0000, 0xFF00FF00, 0xFFFF0000, 0xFF00FF00);
    assertThat(vnc.clipboard()).isEqualTo("hi");
  }

  @Test
  void whateverAServerSendsEndsOnlyTheConnection() {
    Fuzz.parsed(
        List.of(SESSION),
        Set.of(ErrorCode.NO_VNC, ErrorCode.BAD_PASSWORD),
        session -> {
          try {
            return played(session);
          } catch (IOException inHandshake) {
            throw new Failure(ErrorCode.NO_VNC, inHandshake.toString());
          }
        },
        vnc -> assertThat(vnc.lost()).isPresent());
  }
}
