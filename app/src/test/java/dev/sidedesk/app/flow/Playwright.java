package dev.sidedesk.app.flow;

import dev.sidedesk.app.harness.Agent;
import dev.sidedesk.app.harness.TestDesk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs exported tests. */
final class Playwright {
  private Playwright() {}

  /** Runs the project's e2e/NAME.spec. */
  static TestDesk.Ran run(TestDesk desk, String name) throws IOException {
    Path apps = TestDesk.ROOT.resolve("app/src/test/apps");
    Path modules = desk.project.resolve("node_modules");
    if (!Files.exists(modules)) Files.createSymbolicLink(modules, apps.resolve("node_modules"));
    return desk.exec(
        "",
        List.of(
            "env",
            "BUY_PASSWORD=other",
            "TESTS=" + desk.project.resolve("e2e"),
            "node_modules/.bin/playwright",
            "test",
            name + ".spec",
            "--config",
            apps.resolve("playwright.config.js").toString()));
  }

  /** Exports the flow "buy", and runs that. */
  static TestDesk.Ran export(TestDesk desk, Agent agent) throws IOException {
    agent.call("`action`:`flow`,`export`:`buy`,`path`:`e2e/buy.spec.ts`").ok();
    return run(desk, "buy");
  }
}
