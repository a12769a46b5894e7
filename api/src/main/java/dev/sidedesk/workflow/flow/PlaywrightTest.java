package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.PageOperation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** A flow as a Playwright test that needs nothing of ours. */
final class PlaywrightTest {
  private final String name;
  private final Flow flow;
  private final boolean typed;
  private final TestBody script = new TestBody();
  private final PlaywrightActions actions = new PlaywrightActions(script);

  /** {@code typed} asks for TypeScript. */
  PlaywrightTest(String name, Flow flow, boolean typed) {
    this.name = name;
    this.flow = flow;
    this.typed = typed;
  }

  /** What the user should know of the last {@link #source}. */
  Collection<String> remarks() {
    return script.remarks();
  }

  String source() {
    String origin = Flow.originOf(flow.url());
    if (origin.isEmpty())
      script.remark(
          "The flow starts at a project file. Serve the project, and give that address as BASE_URL.");
    if (flow.mock() instanceof ArrayNode rules) actions.mock(rules);
    script.line(
        "await page.goto("
            + actions.withSecrets(
                origin.isEmpty()
                    ? "/" + flow.url()
                    : "/" + flow.url().substring(origin.length()).replaceFirst("^/", ""))
            + ");");
    flow.ready().forEach(this::awaitStart);
    flow.parsedSteps().forEach(this::add);
    Size size = requireNonNullElse(flow.size(), new Size(1280, 800));
    boolean allowsExceptions =
        flow.known().stream().anyMatch(failure -> failure.startsWith("Uncaught"));
    boolean allowsErrors =
        flow.known().stream().anyMatch(failure -> failure.matches("[A-Z]+ \\S+ 5\\d\\d"));
    List<String> body =
        new ArrayList<>(List.of("const failures" + (typed ? ": string[]" : "") + " = [];"));
    if (!allowsExceptions)
      body.add("page.on(\"pageerror\", (error) => failures.push(error.message));");
    if (!allowsErrors)
      body.add(
          "page.on(\"response\", (response) => response.status() >= 500 && failures.push(response.url()));");
    body.add("");
    body.addAll(script.lines());
    body.addAll(List.of("", "expect(failures).toEqual([]);"));
    return "import { expect, test } from \"@playwright/test\";\n\ntest.use({\n  baseURL: process.env.BASE_URL ?? "
        + Locators.string(origin.isEmpty() ? "http://localhost:3000" : origin)
        + ",\n  viewport: { width: "
        + size.width()
        + ", height: "
        + size.height()
        + " },\n});\n\n"
        + (actions.readsSecrets()
            ? "function secret(name = \"\") {\n  const value = process.env[name];\n  if (!value) throw new Error(`Set ${name} in the environment.`);\n  return value;\n}\n\n"
            : "")
        + "test("
        + Locators.string(name)
        + ", async ({ page }) => {\n"
        + body.stream()
            .map(line -> line.isEmpty() ? "" : "  " + line)
            .collect(Collectors.joining("\n"))
        + "\n});\n";
  }

  private void add(FlowStep step) {
    ObjectNode fields = step.fields();
    script.line("");
    if (fields.has("dialog_text") || fields.path("dialog").asText().equals("accept"))
      script.line(
          "page.once(\"dialog\", (dialog) => dialog.accept("
              + (fields.has("dialog_text")
                  ? actions.withSecrets(fields.get("dialog_text").asText())
                  : "")
              + "));");
    List<String> after = new ArrayList<>();
    for (String text : step.expect().requests()) {
      Expectation.Request request = Expectation.Request.of(text);
      String variable = script.variable("response");
      script.line(
          "const "
              + variable
              + " = page.waitForResponse((response) => response.request().method() === "
              + Locators.string(request.method())
              + " && "
              + path(request.path())
              + ".test(response.url()));");
      after.add("expect((await " + variable + ").status()).toBe(" + request.status() + ");");
    }
    for (String text : step.expect().more()) {
      String variable = script.variable("before");
      script.line("const " + variable + " = " + count(text) + ";");
      after.add(
          "await expect.poll(async () => " + count(text) + ").toBeGreaterThan(" + variable + ");");
    }
    step.parsed().inOrderOf(PageOperation.class).forEach(operation -> actions.add(operation, step));
    after.forEach(script::line);
    Expectation expect = step.expect();
    if (expect.url() instanceof String url)
      script.line("await expect(page).toHaveURL(" + path(url) + ");");
    if (expect.checked() instanceof Boolean on)
      step.target("click").ifPresent(box -> expectChecked(box, on));
    expect.text().forEach(text -> expectText(text, true));
    expect
        .announced()
        .forEach(text ->
            script.line(
                "await expect(page.locator(\"body\")).toContainText("
                    + Locators.part(text)
                    + ");"));
    expect.gone().forEach(text -> expectText(text, false));
  }

  /**
   * Playwright takes text in a box of no height for hidden, which must not stop a test at its
   * start.
   */
  private void awaitStart(String text) {
    String patience = "{ timeout: 15_000 }";
    script.await(
        hasFrames()
            ? "expect.poll(async () => " + count(text) + ", " + patience + ").toBeGreaterThan(0)"
            : "expect(page.getByText("
                + Locators.part(text)
                + ").first()).toBeAttached("
                + patience
                + ")");
  }

  private void expectChecked(SavedTarget box, boolean on) {
    // A switch is often named for what it will do next.
    String renamed =
        "switch".equals(box.role())
            ? ".or(page.getByRole(\"switch\").and(page.locator(\":focus\"))).first()"
            : "";
    script.await(
        "expect(" + Locators.of(box) + renamed + ")" + (on ? "" : ".not") + ".toBeChecked()");
  }

  private void expectText(String text, boolean shown) {
    script.await(
        hasFrames()
            ? "expect.poll(async () => "
                + count(text)
                + (shown ? ").toBeGreaterThan(0)" : ").toBe(0)")
            : "expect(page"
                + showing(text)
                + (shown ? ".first()).toBeVisible()" : ").toHaveCount(0)"));
  }

  private boolean hasFrames() {
    return flow.steps().stream().anyMatch(step -> step.findValue("frame") != null);
  }

  private static String showing(String text) {
    return ".getByText(" + Locators.part(text) + ").filter({ visible: true })";
  }

  /** An expression for how many elements show a text. */
  private String count(String text) {
    // No locator looks into a page and its frames at once.
    return hasFrames()
        ? "(await Promise.all(page.frames().map((frame) => frame"
            + showing(text)
            + ".count().catch(() => 0)))).reduce((sum, each) => sum + each)"
        : "await page" + showing(text) + ".count()";
  }

  /** Matches an address on any origin, with any query. */
  private static String path(String saved) {
    List<String> parts = List.of((saved.startsWith("/") ? saved : "/" + saved).split("#", 2));
    return "/^\\w+:\\/\\/[^/]+"
        + Locators.pattern(parts.getFirst(), "[^/]*")
        + (parts.size() > 1 ? "(\\?.*)?#" + Locators.pattern(parts.getLast(), "[^/]*") : "")
        + "([?#]|$)/";
  }
}
