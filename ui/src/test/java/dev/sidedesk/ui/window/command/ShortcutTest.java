package dev.sidedesk.ui.window.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortcutTest {
  private static String pressed(String held, KeyCode code, boolean inTerminal) {
    KeyEvent event =
        new KeyEvent(
            KeyEvent.KEY_PRESSED,
            "",
            "",
            code,
            held.contains("shift"),
            held.contains("ctrl"),
            held.contains("alt"),
            false);
    return Shortcut.of(event, inTerminal).map(Shortcut::name).orElse("-");
  }

  @ParameterizedTest
  @DisabledOnOs(OS.MAC)
  @CsvSource({
    "ctrl shift, T, NEW_TERMINAL, NEW_TERMINAL",
    "ctrl, W, CLOSE, -",
    "ctrl, R, RELOAD, -",
    "ctrl, K, -, -",
    "ctrl shift, MINUS, ZOOM_OUT, -",
    "ctrl, ADD, ZOOM_IN, -",
    "ctrl, TAB, NEXT, NEXT",
    "ctrl shift, TAB, PREVIOUS, PREVIOUS",
    "none, F5, RELOAD, -",
    "alt, LEFT, BACK, -",
    "none, T, -, -",
    "ctrl shift, U, -, -",
    "ctrl shift, F6, NEXT_PANE, NEXT_PANE",
    "ctrl shift alt, T, -, -",
    "ctrl shift, UNDEFINED, -, -"
  })
  void aTerminalKeepsEveryKeyThatAShellCanUse(
      String held, KeyCode code, String inPage, String inTerminal) {
    assertThat(pressed(held, code, false)).isEqualTo(inPage);
    assertThat(pressed(held, code, true)).isEqualTo(inTerminal);
  }

  @Test
  void noTwoCommandsShareTheirKeys() {
    assertThat(Stream.of(Shortcut.values()).map(Shortcut::keys).filter(keys -> !keys.isEmpty()))
        .doesNotHaveDuplicates();
  }

  @Test
  @DisabledOnOs(OS.MAC)
  void aTipNamesTheKeysIfThereAreAny() {
    assertThat(Shortcut.BACK.tip()).isEqualTo("Back (Ctrl+Shift+[)");
    assertThat(Shortcut.RENAME.tip()).isEqualTo("Rename tab…");
  }
}
