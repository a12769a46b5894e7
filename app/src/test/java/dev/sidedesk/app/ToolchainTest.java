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
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void withNoPackageManagerMavenAndNodeAreDownloadedOnlyIfTheirHashesAreRight(boolean right)
      throws Exception {
    try (Site site = new Site();
        TestDesk place =
            new TestDesk(
                "SIDEDESK_MAVEN_SITE",
                site.otherSite(""),
                "SIDEDESK_NODE_SITE",
                site.otherSite(""))) {
      place.exec(
          "",
          List.of(
              "sh",
              "-c",
              "mkdir -p tool/bin path; touch tool/bin/mvn tool/bin/npm; chmod +x tool/bin/*; tar czf tool.tgz tool;"
                  + "for each in uname curl cut grep rm mkdir mv tar gzip sha256sum sha512sum shasum; do ln -s \"$(command -v $each)\" path/; done"));
      byte[] archive = Files.readAllBytes(place.project.resolve("tool.tgz"));
      String sha512 =
          HexFormat.of()
              .formatHex(
                  MessageDigest.getInstance("SHA-512").digest(right ? archive : new byte[0]));
      String sha256 =
          HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(archive));
      site.on(
          "/",
          exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (path.endsWith(".sha512")) Site.text(exchange, 200, sha512);
            else if (path.endsWith(".txt"))
              Site.text(
                  exchange,
                  200,
                  Stream.of("linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64")
                      .map(system -> sha256 + "  node-v22.1.0-" + system + ".tar.gz\n")
                      .collect(Collectors.joining()));
            else Site.send(exchange, 200, "application/gzip", archive);
          });
      var ran =
          place.exec(
              "",
              List.of(
                  "bash",
                  "-euc",
                  "PATH=$PWD/path; . \"$0\"; need npm:npm:node; rm \"$(command -v mvn)\"; hash -r; need mvn:maven:maven; command -v mvn",
                  TestDesk.ROOT + "/packaging/toolchain.sh"));
      assertThat(place.scratch.resolve(".cache/sidedesk/npm/bin/npm")).exists();
      assertThat(right ? ran.out() : ran.err())
          .contains(right ? "sidedesk/mvn/bin/mvn" : "wrong hash");
    }
  }
}
