package dev.sidedesk.ui.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalKeysTest {
  @ParameterizedTest
  @DisabledOnOs(OS.MAC)
  @CsvSource({
    "none, é, é",
    "shift, A, A",
    "ctrl alt, @, @",
    "ctrl, c, ''",
    "alt, b, ''",
    "meta, v, ''",
    "none, '\t', ''",
    "none, '', ''"
  })
  void aTypedCharacterIsSentUnlessThePressHasSentIt(String held, String character, String sent) {
    KeyEvent event =
        new KeyEvent(
            KeyEvent.KEY_TYPED,
            character,
            "",
            KeyCode.UNDEFINED,
            held.contains("shift"),
            held.contains("ctrl"),
            held.contains("alt"),
            held.contains("meta"));
    assertThat(TerminalKeys.typedText(event)).isEqualTo(sent);
  }
}
