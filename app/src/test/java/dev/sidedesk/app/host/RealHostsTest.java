package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.TestDesk;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Claude Code and Codex from npm, with a scripted model. The story is in apps/hosts. */
@Tag("image")
@Tag("long")
class RealHostsTest {
  private static final int NOT_ISOLATED = 77;

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex"})
  void aCommentWakesTheRightIdleHostOnceWhichAnswersIt(String host) throws Exception {
    Path hosts = TestDesk.ROOT.resolve("app/src/test/apps/hosts");
    Process story =
        new ProcessBuilder(
                hosts + "/isolated.sh",
                "node",
                hosts + "/story.js",
                TestDesk.COMMAND.toString(),
                host)
            .redirectErrorStream(true)
            .start();
    String output = new String(story.getInputStream().readAllBytes(), UTF_8);
    org.junit.jupiter.api.Assumptions.assumeTrue(story.waitFor() != NOT_ISOLATED, output);
    assertThat(output).endsWith("passed\n");
  }
}
