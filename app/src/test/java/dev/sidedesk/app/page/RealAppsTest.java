package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The quick ones of {@code ./dev apps}. */
@Tag("image")
@Tag("long")
class RealAppsTest {
  @Test
  void tasksInRealLibrariesAreDoneInFull() throws IOException {
    try (TestDesk place = new TestDesk()) {
      var ran =
          place.exec(
              "",
              List.of(
                  "node",
                  TestDesk.ROOT + "/app/src/test/apps/real/run.js",
                  TestDesk.COMMAND.toString(),
                  "antd",
                  "chart",
                  "grid",
                  "oidc",
                  "--engine",
                  "auto",
                  "--engine",
                  "webview"));
      assertThat(ran.out())
          .as(ran.err())
          .contains(
              "antd: full, on chromium",
              "chart: full, on chromium",
              "grid: full, on chromium",
              "antd: full, on webview",
              "chart: full, on webview",
              "grid: full, on webview",
              "oidc: full, on chromium");
    }
  }
}
