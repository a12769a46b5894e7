package dev.sidedesk.app.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code up} and {@code wait_edit} under real dev servers. {@code ./dev edits} makes many more
 * edits.
 */
@Tag("image")
@Tag("long")
@org.junit.jupiter.api.condition.EnabledOnOs(org.junit.jupiter.api.condition.OS.LINUX)
class DevServersTest {

  @ParameterizedTest
  @ValueSource(strings = {"vite", "next", "webpack"})
  void anEditIsNeverLiveEarlyAndABrokenOneIsNamed(String project) throws Exception {
    Process trial =
        new ProcessBuilder(
                "node",
                TestDesk.ROOT + "/app/src/test/apps/real/edits/run.js",
                TestDesk.COMMAND.toString(),
                project,
                "--engine=webview",
                "--engine=chromium",
                "--only=^(component|module|style|slow|two quick|built|unused|broken)")
            .redirectErrorStream(true)
            .start();
    String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
    assertThat(trial.waitFor()).as(output).isZero();
    assertThat(output).contains(project + " on webview: ", project + " on chromium: ");
  }
}
