package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The quick ones of {@code ./dev apps}. */
@Tag("image")
@Tag("long")
class RealAppsTest {
  @ParameterizedTest
  @CsvSource({
    "antd,webview,webview",
    "chart,webview,webview",
    "grid,webview,webview",
    "oidc,auto,chromium"
  })
  void tasksInRealLibrariesAreDoneInFull(String name, String asked, String used)
      throws IOException {
    try (TestDesk place = new TestDesk()) {
      var ran =
          place.exec(
              "",
              List.of(
                  "node",
                  TestDesk.ROOT + "/app/src/test/apps/real/run.js",
                  TestDesk.COMMAND.toString(),
                  name,
                  "--engine",
                  asked));
      assertThat(ran.out()).as(ran.err()).contains(name + ": full, on " + used);
    }
  }
}
