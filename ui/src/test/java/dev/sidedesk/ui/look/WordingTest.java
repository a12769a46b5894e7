package dev.sidedesk.ui.look;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.base.Size;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Clicked e12 button Save|Clicked button Save",
        "Hovered e7.|Hovered an element.",
        "w1 is closed. Nothing runs in t2.|This tab is closed. Nothing runs in this tab.",
        "The person paused it.|You paused it.",
        "It is loading. Wait with \"wait_for\", or look again.|It is loading."
      })
  void anAgentsWordsLoseTheirRefsIdsAndAdvice(String forAgent, String forPerson) {
    assertThat(Wording.forPerson(forAgent)).isEqualTo(forPerson);
  }

  @Test
  void onlyTheHomeFolderIsShortened() {
    Map<String, String> env = Map.of("HOME", "/home/ada");
    assertThat(Wording.folder(Path.of("/home/ada"), env)).isEqualTo("~");
    assertThat(Wording.folder(Path.of("/home/ada/shop"), env)).isEqualTo("~/shop");
    assertThat(Wording.folder(Path.of("/home/adam"), env)).isEqualTo("/home/adam");
  }

  @Test
  void aSizeNamesItsScaleOnlyWhenItIsShrunk() {
    assertThat(Wording.scaled(new Size(390, 844), 0.756)).isEqualTo("390x844 · 76%");
    assertThat(Wording.scaled(new Size(390, 844), 1)).isEqualTo("390x844");
  }
}
