package dev.sidedesk.ui.window.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CommandPaletteTest {
  private static List<String> found(String text) {
    List<CommandPalette.PaletteItem> all =
        List.of(
            new CommandPalette.PaletteItem("New terminal", "Ctrl+Shift+T", () -> {}),
            new CommandPalette.PaletteItem("Terminal 2", "shop", () -> {}),
            new CommandPalette.PaletteItem("Settings", "", () -> {}));
    return CommandPalette.matching(all, text).stream()
        .map(CommandPalette.PaletteItem::title)
        .toList();
  }

  @Test
  void noTextListsAllInOrder() {
    assertThat(found(" ")).containsExactly("New terminal", "Terminal 2", "Settings");
  }

  @Test
  void aTitleThatStartsWithTheTextComesFirst() {
    assertThat(found("TERM")).containsExactly("Terminal 2", "New terminal");
  }

  @Test
  void everyWordMustBeInTheTitleOrTheHint() {
    assertThat(found("shop  term")).containsExactly("Terminal 2");
    assertThat(found("shop settings")).isEmpty();
  }
}
