package dev.sidedesk.app.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Vite app of the tests, copied into a desk's project and served from a terminal tab. */
public final class ViteApp {
  private ViteApp() {}

  /** Starts the server in t1, and opens its page as w1. */
  public static Agent.Got open(TestDesk desk, Agent agent) {
    Path apps = TestDesk.ROOT.resolve("app/src/test/apps");
    assertThat(
            desk.exec(
                    "",
                    List.of(
                        "sh",
                        "-c",
                        "cp -R \"$0\"/vite/. \"$0\"/package.json . && ln -sf \"$0\"/node_modules .",
                        apps.toString()))
                .exit())
        .isZero();
    var started =
        agent
            .call(
                "`action`:`open`,`command`:`node_modules/.bin/vite`,`wait_match`:%s,`timeout`:90",
                "localhost:\\d+/")
            .ok();
    agent.open(started.json().path("urls").path(0).asText()).ok();
    return agent.act("`wait_for`:`From Svelte`,`timeout`:90,`snapshot`:`full`").ok();
  }

  public static void edit(TestDesk desk, String from, String to) throws IOException {
    desk.write(
        "src/App.jsx", Files.readString(desk.project.resolve("src/App.jsx")).replace(from, to));
  }

  public static long lineOf(TestDesk desk, String text) throws IOException {
    return Files.readAllLines(desk.project.resolve("src/App.jsx")).stream()
            .takeWhile(line -> !line.contains(text))
            .count()
        + 1;
  }
}
