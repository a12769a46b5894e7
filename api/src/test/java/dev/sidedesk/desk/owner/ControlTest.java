package dev.sidedesk.desk.owner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidedesk.base.Text;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.page.engine.NoWebViews;
import dev.sidedesk.security.permission.SavedCeiling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ControlTest {
  @Test
  void aPauseThatCannotBeSavedHoldsAndSaysSo(@TempDir Path folder) throws IOException {
    Map<String, String> env =
        Map.of("HOME", folder.toString(), "SIDEDESK_INSTANCE", "test-" + Text.token());
    Owner owner = new Desk(env, SavedCeiling.NONE, new NoWebViews()).owners().get("shop", folder);
    Files.createDirectories(owner.folder().resolve("control.json/in the way"));
    assertThatThrownBy(() -> owner.setControl(Control.PAUSED))
        .hasMessageContaining("a restart of the desk would undo it");
    assertThat(owner.control()).isEqualTo(Control.PAUSED);
  }
}
