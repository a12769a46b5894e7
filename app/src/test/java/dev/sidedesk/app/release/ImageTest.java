package dev.sidedesk.app.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.Site;
import dev.sidedesk.app.harness.TestDesk;
import dev.sidedesk.app.launch.CommandLink;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Home;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What an image needs in order to work on, and be given to, another machine. */
@Tag("image")
class ImageTest {
  private final TestDesk desk = new TestDesk();

  @AfterEach
  void stop() throws IOException {
    desk.close();
  }

  private Path program(String name, String script) throws IOException {
    return Files.setPosixFilePermissions(
        desk.write(name, "#!/bin/sh\n" + script), PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void aDeskThatStartedChromiumFirstStillHasWebView() {
    try (Site site = new Site()) {
      String page = site.html("/", "<h1>Hello</h1>");
      assertThat(desk.run("open", page, "--json").out()).contains("Hello", "chromium");
      assertThat(desk.run("open", page, "--engine", "webview", "--json").out())
          .contains("Hello", "webview");
    }
  }

  @Test
  void theReadmesQuickStartRunsOutsideTheCheckout() throws IOException {
    String readme = Files.readString(TestDesk.ROOT.resolve("README.md"));
    // All but the line that opens the window, which needs a display.
    String script =
        readme
            .substring(readme.indexOf("cd \"$(mktemp"))
            .replaceFirst("(?s)```.*", "")
            .replaceFirst("(?m)^sidedesk +#.*", "");
    desk.env.putAll(
        Map.of(
            "PATH",
            TestDesk.COMMAND.getParent() + ":" + desk.env.get("PATH"),
            "TMPDIR",
            desk.project.toString()));
    TestDesk.Ran ran = desk.exec("", List.of("bash", "-ec", script));
    assertThat(ran.exit()).as(ran.toString()).isZero();
    assertThat(ran.out())
        .containsSubsequence("Added", "390x844", "adding passed", "hello", "has stopped");
  }

  @Test
  void theStartUpCacheHoldsNoMachineCode() {
    String flags = "_JAVA_OPTIONS=-XX:+AOTAdapterCaching -Xlog:aot+codecache+init=debug";
    assertThat(desk.exec("", List.of("env", flags, TestDesk.COMMAND.toString(), "--version")).out())
        .contains("AOT Code Cache is empty");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theDeskHasTheVariableThatJavaFxWouldAddAndItsProgramsDoNot() throws IOException {
    desk.env.remove("IBUS_ENABLE_SYNC_MODE");
    var _ = desk.agent();
    Map<String, String> env = new HashMap<>();
    for (String each :
        Files.readString(Path.of("/proc/" + desk.desk().pid() + "/environ"), ISO_8859_1)
            .split("\0", 0))
      env.put(each.substring(0, each.indexOf('=')), each.substring(each.indexOf('=') + 1));
    assertThat(env).containsKey("IBUS_ENABLE_SYNC_MODE");
    assertThat(Programs.inherited(env, desk.project)).doesNotContainKey("IBUS_ENABLE_SYNC_MODE");
  }

  @Test
  void theNoticesNameEveryJarScriptAndFont() throws IOException {
    String notices = Files.readString(TestDesk.IMAGE.resolve("share/NOTICES.txt"));
    try (Stream<Path> files = Files.list(TestDesk.IMAGE.resolve("lib"))) {
      assertThat(
              files
                  .map(file -> file.getFileName().toString())
                  .filter(name -> name.matches("(?!sidedesk).*-\\d.*\\.jar")))
          .isNotEmpty()
          .allSatisfy(
              jar -> assertThat(notices).contains(jar.replaceFirst("-(\\d.*)\\.jar", ":$1")));
    }
    assertThat(notices)
        .contains(
            "javafx-web",
            "WebKit",
            "in place of these 4",
            "axe-core",
            "parsel-js",
            "acorn",
            "Noto Emoji",
            "Eclipse Public License",
            "Mozilla Public License",
            "GNU LESSER GENERAL");
  }

  @Test
  void theLastCrashLeavesAPrivateReport() throws IOException {
    desk.run("tabs");
    ProcessHandle crashed = desk.desk();
    desk.exec("", List.of("sh", "-c", "kill -SEGV " + crashed.pid()));
    TestDesk.until(() -> !TestDesk.isRunning(crashed.pid()));
    assertThat(desk.run("tabs").exit()).isZero();
    Path report = Home.of(desk.env).folder().resolve("crash.log");
    assertThat(report).content(ISO_8859_1).contains("SIGSEGV");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(report)))
        .isEqualTo("rw-------");
  }

  @Test
  void macLibrariesInsideJarsAreSigned() throws IOException {
    program("bin/codesign", "for last; do :; done; echo signed >\"$last\"");
    Path lib = Files.createDirectory(desk.project.resolve("lib"));
    try (Stream<Path> files = Files.list(TestDesk.IMAGE.resolve("lib"))) {
      for (Path jar :
          files
              .filter(file -> file.getFileName().toString().matches("(jna|junix|pty4j).*"))
              .toList()) Files.copy(jar, lib.resolve(jar.getFileName()));
    }
    assertThat(
            desk.exec(
                    "",
                    List.of(
                        "env",
                        "JAVA_HOME=" + System.getProperty("java.home"),
                        "PATH=" + desk.project.resolve("bin") + ":" + desk.env.get("PATH"),
                        TestDesk.ROOT + "/packaging/sign-jars.sh",
                        "lib",
                        "Someone"))
                .err())
        .isEmpty();
    List<String> signed = new ArrayList<>();
    for (File file : lib.toFile().listFiles()) {
      try (ZipFile jar = new ZipFile(file)) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          byte[] start = jar.getInputStream(entry).readNBytes(8);
          // A thin Mach-O file, or a fat one, whose mark a class shares.
          assertThat(HexFormat.of().formatHex(start))
              .as(entry.getName())
              .doesNotMatch("cffaedfe.*|cafebabe0000000.");
          if (new String(start, UTF_8).equals("signed\n")) signed.add(entry.getName());
        }
      }
    }
    assertThat(signed).hasSize(6);
  }

  @Test
  void inABundleTheDeskStartsThroughItsLauncher() throws IOException {
    program("Contents/MacOS/Sidedesk", "echo \"launcher $*\"");
    Path command = program("Contents/app/libexec/launcher", Files.readString(TestDesk.LAUNCHER));
    assertThat(desk.exec("", List.of(command.toString(), "serve", "--detached")).out())
        .isEqualTo("launcher serve --detached\n");
  }

  @Test
  void anApplicationLinksItsCommandAndLeavesAnothersAlone() throws IOException {
    Map<String, String> env = Map.of("HOME", desk.scratch.toString(), "PATH", "/nowhere");
    Path link = desk.scratch.resolve(".local/bin/sidedesk");
    CommandLink.ensure(env, Path.of("/Volumes/Sidedesk/sidedesk"));
    assertThat(link).doesNotExist();
    CommandLink.ensure(env, desk.scratch.resolve("moved"));
    assertThat(CommandLink.ensure(env, TestDesk.COMMAND).get("PATH"))
        .isEqualTo("/nowhere:" + link.getParent());
    CommandLink.ensure(env, desk.scratch.resolve("another"));
    assertThat(Files.readSymbolicLink(link)).isEqualTo(TestDesk.COMMAND);
  }

  @Test
  void aLoginShellKeepsItsOpenersPathFirst() {
    desk.env.put("PATH", "/own/tools:" + desk.env.get("PATH"));
    try (Agent agent = desk.agent()) {
      agent.terminal("bash -l").ok();
      assertThat(agent.run("echo $PATH").get("output")).contains("/own/tools:");
    }
  }
}
