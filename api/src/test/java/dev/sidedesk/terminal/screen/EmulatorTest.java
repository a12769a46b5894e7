package dev.sidedesk.terminal.screen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Size;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmulatorTest {
  private final List<String> answers = new ArrayList<>();

  /** Emulates pieces of output, in which ^ is Escape. */
  private Emulator play(int columns, int rows, String... pieces) {
    return play(
        new Size(columns, rows),
        Stream.of(pieces).map(piece -> piece.replace('^', '\033').getBytes(UTF_8)).toList());
  }

  private Emulator play(Size size, List<byte[]> pieces) {
    Iterator<byte[]> rest = pieces.iterator();
    Emulator emulator =
        new Emulator(
            size,
            new Emulator.OtherEnd() {
              @Override
              public void bell() {}

              @Override
              public byte[] more(boolean resting) {
                return rest.hasNext() ? rest.next() : null;
              }

              @Override
              public void answer(String text) {
                answers.add(text);
              }

              @Override
              public void command(int number, String text) {}
            });
    emulator.run();
    return emulator;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "^[<u",
        "^[=1;1u",
        "^[>1u",
        "^[=c",
        "^[?2026$p",
        "^[4:3m",
        "^[38:2::1:2:3m",
        "^_Gf=1;AAAA^\\",
        "^[5 q",
        "^[>q",
        "^[?4m",
        "^[>4;2m",
        "^[58;5;1m",
        "^]7;file:///x\007",
        "^]52;c;eA==^\\",
        "^]133;A\007",
        "^P+q544e^\\",
        "^[12\030"
      })
  void modernSequencesNeitherLeakNorCorrupt(String sequence) {
    assertThat(play(20, 3, "one\r\na", sequence, "b").frame().text()).isEqualTo("one\nab");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          abc^[;2Hx|axc
          a^[3b|aaaa
          abcdef^[3G^[2@|ab  cdef
          abcdef^[2G^[2P|adef
          abcdef^[2G^[2X|a  def
          0123456789x|0123456789/x
          ^[?7l0123456789xy|012345678y
          0123456789^[Dx|01234567x9
          ab^[1G^[4hx|xab
          ^[3g^[4G^H^[1G^[Ix^[Zy|'   y'
          1^E2^E3^E4^[2;3r^[3H^D|1/3//4
          1^E2^E3^[2H^[L|1//2/3
          ^[2;3r^[?6h^[9Hx^[9Ay|/ y/x
          main^[?1049halt^[?1049l!|main!
          ^(0lqk^(B|┌─┐
          日本^[2Gx|' x本'
          😀^[3Gx|😀x\
          """)
  void sequencesActAsInXterm(String output, String screen) {
    assertThat(play(10, 4, output).frame().text()).isEqualTo(screen.replace('/', '\n'));
  }

  @Test
  void stylesTakeColonsAndTrueColour() {
    ScreenLine line = play(10, 2, "^[1;38:2::1:2:3;58;5;9;44ma^[mb").frame().lines().getFirst();
    assertThat(
            List.of(
                CellStyle.foreground(line.style(0)),
                CellStyle.background(line.style(0)),
                line.style(0) >> 52,
                line.style(1)))
        .containsExactly(CellStyle.RGB | 0x010203, CellStyle.THEMED | 4, 1L, 0L);
  }

  @Test
  void synchronizedOutputNeverShowsHalfAFrame() {
    assertThat(play(10, 2, "old", "^[?2026h^[2J^[Hne").frame().text()).isEqualTo("old");
    assertThat(play(10, 2, "old", "^[?2026h^[2J^[Hne", "w^[?2026l^[?2026h^[2J").frame().text())
        .isEqualTo("new");
  }

  @Test
  void queriesAreAnswered() {
    play(10, 2, "ab^[6n^[?2004h^[?2004$p");
    assertThat(answers).containsExactly("\033[1;3R", "\033[?2004;1$y");
  }

  @Test
  void textReflows() {
    Emulator emulator = play(10, 5, "0123456789abc日本\r\n$ ");
    emulator.resize(new Size(14, 5));
    assertThat(emulator.frame().text()).isEqualTo("0123456789abc\n日本\n$");
    emulator.resize(new Size(40, 5));
    assertThat(List.of(emulator.frame().text(), emulator.screen().x(), emulator.screen().y()))
        .containsExactly("0123456789abc日本\n$", 2, 1);
  }

  @Test
  void noBytesKillItAndARedrawGivesTheSameScreen() {
    Random random = new Random(1);
    List<String> parts =
        List.of(
            "\033[",
            "\033[?",
            "\033]",
            "\033",
            ";",
            ":".repeat(2000),
            "69h",
            "6h",
            "1049h",
            "99999",
            "2",
            "5",
            "日",
            "😀",
            "\u0301",
            "\r\n",
            "\t",
            "\b",
            "text ",
            "'",
            " ",
            "\007");
    for (int round = 0; round < 300; round++) {
      List<byte[]> pieces = new ArrayList<>();
      for (int i = 0; i < 400; i++) {
        int kind = random.nextInt(10);
        pieces.add(
            kind == 0
                ? new byte[] {(byte) random.nextInt()}
                : kind < 4
                    ? new byte[] {(byte) ('@' + random.nextInt(63))}
                    : parts.get(random.nextInt(parts.size())).getBytes(UTF_8));
      }
      Size size = new Size(10 + random.nextInt(20), 2 + random.nextInt(9));
      Emulator noisy = play(size, pieces);
      assertThat(noisy.faults()).isZero();
      assertThat(
              play(size, List.of(Redraw.of(noisy.screen()).getBytes(UTF_8)))
                  .frame()
                  .text()
                  .replaceAll("\\p{M}", ""))
          .isEqualTo(noisy.frame().text().replaceAll("\\p{M}", ""));
      noisy.resize(new Size(10 + random.nextInt(20), 2 + random.nextInt(9)));
      pieces.add("\030\033cfine".getBytes(UTF_8));
      assertThat(play(size, pieces).frame().text()).isEqualTo("fine");
    }
  }

  @Test
  void aLineThatWasDrawnOverIsReportedAsItsLastVersion() {
    Emulator emulator =
        play(40, 5, "kept\r\n| link\r/ link", "\r^[K- link\r\r\n10%^[G^[K90%\r\nend\r");
    assertThat(emulator.transcript().lastDrawnSince(0)).isEqualTo("kept\n- link\n90%\nend");
  }
}
