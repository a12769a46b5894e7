package dev.sidedesk.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("image")
class ToolchainTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void withNoJdkOneIsDownloadedOnlyIfItsHashIsRight(boolean right) throws Exception {
    try (Site site = new Site();
        TestDesk place =
            new TestDesk("SIDEDESK_JDK_FOLDERS", "", "SIDEDESK_JDK_API", site.otherSite(""))) {
      place.exec(
          "",
          List.of(
              "sh",
              "-c",
              "mkdir -p jdk/bin jdk/jmods; echo 'JAVA_VERSION=\"25.0.1\"' >jdk/release; touch jdk/bin/jlink jdk/bin/javac; chmod +x jdk/bin/*; tar czf jdk.tgz jdk"));
      byte[] archive = Files.readAllBytes(place.project.resolve("jdk.tgz"));
      String hash =
          HexFormat.of()
              .formatHex(
                  MessageDigest.getInstance("SHA-256").digest(right ? archive : new byte[0]));
      site.on("/jdk.tgz", exchange -> Site.send(exchange, 200, "application/gzip", archive));
      site.on(
          "/v3/assets/latest/25",
          exchange ->
              Site.text(
                  exchange,
                  200,
                  Agent.json(
                      "[{`binary`: {`installer`: {`link`: `no`}, `package`: {\n`checksum`: %s, `checksum_link`: `no`, `link`: %s}}}]",
                      hash, site.otherSite("/jdk.tgz"))));
      var ran = place.exec("", List.of(TestDesk.ROOT + "/dev", "jdk"));
      Path cache = place.scratch.resolve(".cache/sidedesk/jdk-25");
      assertThat(ran.exit()).as(ran.err()).isEqualTo(right ? 0 : 1);
      assertThat(Files.exists(cache)).isEqualTo(right);
      assertThat(right ? ran.out() : ran.err()).contains(right ? cache.toString() : "wrong hash");
    }
  }
}
