package dev.sidedesk.ui.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Size;
import dev.sidedesk.terminal.screen.Emulator;
import dev.sidedesk.terminal.screen.Grid;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ScrollStateTest {
  private final ScrollState state = new ScrollState();

  /** A screen of 20 columns and 3 rows after this output. */
  private static Emulator after(String output) {
    Iterator<byte[]> pieces = List.of(output.replace("\n", "\r\n").getBytes(UTF_8)).iterator();
    Emulator emulator =
        new Emulator(
            new Size(20, 3),
            new Emulator.OtherEnd() {
              @Override
              public byte @Nullable [] more(boolean resting) {
                return pieces.hasNext() ? pieces.next() : null;
              }

              @Override
              public void answer(String text) {}

              @Override
              public void command(int number, String text) {}

              @Override
              public void bell() {}
            });
    emulator.run();
    return emulator;
  }

  private static Grid grid(String output) {
    return after(output).screen().grid();
  }

  private static TextRange.Cell cell(long line, int column) {
    return new TextRange.Cell(line, column);
  }

  @Test
  void aDragBackwardsSelectsTheSameTextAndJoinsWrappedRows() {
    state.select(TextRange.between(cell(2, 3), cell(0, 10)));
    assertThat(state.selectedText(grid("0123456789abcdefghijKLM  \nnext")))
        .isEqualTo("abcdefghijKLM\nnex");
  }

  @Test
  void aWordEndsAtPunctuationAndHoldsItsWideCharacters() {
    Grid grid = grid("say(日本語) now");
    TextRange word = TextRange.around(grid, cell(0, 7), ScrollState.WORD);
    assertThat(word).isEqualTo(new TextRange(cell(0, 4), cell(0, 10)));
    assertThat(word.text(grid)).isEqualTo("日本語");
    assertThat(TextRange.around(grid, cell(0, 11), ScrollState.WORD)).isEqualTo(TextRange.NONE);
  }

  @Test
  void scrollingStopsAtBothEndsAndTypingReturnsToTheBottom() {
    Emulator emulator = after("1\n2\n3\n4\n5\n6");
    Grid grid = emulator.screen().grid();
    state.scrollBy(grid, -1);
    state.scrollBy(grid, -1);
    assertThat(state.snapshot(emulator).frame().text()).isEqualTo("2\n3\n4");
    state.scrollBy(grid, -99);
    assertThat(state.snapshot(emulator).frame().text()).isEqualTo("1\n2\n3");
    state.reset();
    assertThat(state.snapshot(emulator).frame().text()).isEqualTo("4\n5\n6");
    state.scrollBy(grid, 99);
    assertThat(state.snapshot(after("1\n2\n3\n4\n5\n6\n7")).frame().text()).isEqualTo("5\n6\n7");
  }

  @Test
  void findStartsAtTheNewestMatchShowsItAndGoesRound() {
    Emulator emulator = after("a\nError one\nb\nc\nd\nerror two");
    Grid grid = emulator.screen().grid();
    assertThat(state.find(grid, "error", true)).isEqualTo("2 of 2");
    assertThat(state.find(grid, "error", true)).isEqualTo("1 of 2");
    assertThat(state.snapshot(emulator).frame().text()).isEqualTo("a\nError one\nb");
    assertThat(state.selectedText(grid)).isEqualTo("Error");
    assertThat(state.find(grid, "error", true)).isEqualTo("2 of 2");
    assertThat(state.find(grid, "e.ror", true)).isEqualTo("No match");
    assertThat(state.selectedText(grid)).isEmpty();
  }

  @Test
  void aLinkIsAnAddressAFileAndLineOrAHyperlinksTarget() {
    Grid grid =
        grid(
            "at http://localhost:5173/cart\nin src/a.ts:12 \033]8;;https://example.com/\007doc\033]8;;\007");
    assertThat(ScrollState.linkTarget(grid, cell(1, 2))).isEqualTo("http://localhost:5173/cart");
    assertThat(ScrollState.linkTarget(grid, cell(2, 5))).isEqualTo("src/a.ts:12");
    assertThat(ScrollState.linkTarget(grid, cell(2, 16))).isEqualTo("https://example.com/");
    assertThat(ScrollState.linkTarget(grid, cell(0, 0))).isEmpty();
  }

  @Test
  void aPinsTextIsFoundAtTheNearestLineWithinReach() {
    Grid grid = grid("oops\n1\n2\n3\n4\noops");
    assertThat(TextRange.nearest(grid, "oops\nmore", 3, 2))
        .map(TextRange::from)
        .contains(cell(5, 0));
    assertThat(TextRange.nearest(grid, "oops", 3, 1)).isEmpty();
  }
}
