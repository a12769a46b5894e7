package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.PageOperation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A flow as a Playwright test that needs nothing of ours. Its file ends with the functions that
 * compare as a replay does.
 */
final class PlaywrightTest {
  private static final String SECRET_READER =
      """
      function secret(name) {
        const value = process.env[name];
        if (!value) throw new Error(`Set ${name} in the environment.`);
        return value;
      }

      """;

  private final String name;
  private final Flow flow;
  private final boolean typed;
  private final TestBody script = new TestBody();
  private final PlaywrightActions actions = new PlaywrightActions(script);
  private final Set<String> tabs = new HashSet<>(Set.of(Flow.MAIN));
  private final Map<String, String> sessions = new HashMap<>(Map.of("", "context"));
  private String tab = Flow.MAIN;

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
    List<FlowStep> steps = flow.parsedSteps();
    script.line("const failures = [];");
    script.await(following("context"));
    if (steps.stream()
        .anyMatch(step -> !step.tab().equals(Flow.MAIN) || step.expect().popup() != null))
      script.line("const tabs = { main: page };");
    script.line("");
    if (flow.mock() instanceof ArrayNode rules) actions.mock(rules);
    script.await(
        "page.goto("
            + actions.withSecrets(
                "/" + flow.url().substring(origin.length()).replaceFirst("^/", ""))
            + ")");
    script.await("expectChanges(page, " + changes(flow.start()) + ", 15_000)");
    steps.forEach(this::add);
    if (flow.start().count() + steps.stream().mapToInt(step -> step.expect().count()).sum() == 0)
      script.remark(
          "The flow has no expectations, so its test passes as long as its steps can be done.");
    script.line("");
    script.await("settle(page)");
    script.line("expect(failures).toEqual([]);");
    sessions.values().stream()
        .filter(variable -> !variable.equals("context"))
        .sorted()
        .forEach(variable -> script.await(variable + ".close()"));

    Size size = requireNonNullElse(flow.size(), new Size(1280, 800));
    String readView =
        Text.resource(getClass(), "read-view.js")
            .replaceAll("(?s)^.*?export |/\\*\\*.*?\\*/ ?", "");
    return (typed ? "// @ts-nocheck\n" : "")
        + "import { expect, test } from \"@playwright/test\";\n\n"
        + "const SAVED_URL = "
        + Locators.string(origin.isEmpty() ? "http://localhost:3000" : origin)
        + ";\n"
        + "const BASE_URL = process.env.BASE_URL ?? SAVED_URL;\n\n"
        + "test.use({ baseURL: BASE_URL, viewport: { width: "
        + size.width()
        + ", height: "
        + size.height()
        + " } });\n\n"
        + "test("
        + Locators.string(name)
        + ", async ({ page, context"
        + (sessions.size() > 1 ? ", browser" : "")
        + " }) => {\n"
        + Text.join("\n", script.lines(), line -> line.isEmpty() ? "" : "  " + line)
        + "\n});\n\n"
        + (actions.readsSecrets() ? SECRET_READER : "")
        + Text.resource(getClass(), "playwright-support.js")
        // As text, since Playwright's compiler would add calls that the page does not have.
        + "\nconst READ_VIEW = "
        + Locators.string(readView.replaceAll("\n *", " ").strip())
        + ";\n";
  }

  /** The call that follows a context's pages, and lets the flow's known failures pass. */
  private String following(String context) {
    ObjectNode options = Json.object();
    if (flow.known().stream().anyMatch(failure -> failure.startsWith("Uncaught")))
      options.put("exceptions", true);
    flow.known().stream()
        .filter(failure -> failure.matches("[A-Z]+ \\S+ 5\\d\\d( mocked)?"))
        .forEach(failure ->
            options
                .withArrayProperty("errors")
                .add(failure.replaceFirst(" /?", " /").replaceFirst(" mocked$", "")));
    if (flow.hasMocks()) options.put("mocks", true);
    return "follow("
        + context
        + ", failures"
        + (options.isEmpty() ? "" : ", " + Locators.literal(options))
        + ")";
  }

  private static String tabNamed(String name) {
    return "tabs[" + Locators.string(name) + "]";
  }

  private void turnTo(FlowStep step) {
    if (tabs.add(step.tab())) {
      String context =
          sessions.computeIfAbsent(
              step.session(),
              _ -> {
                String variable = script.variable("session");
                script.line(
                    "const "
                        + variable
                        + " = await "
                        + following("await browser.newContext()")
                        + ";");
                return variable;
              });
      script.line("page = " + tabNamed(step.tab()) + " = await " + context + ".newPage();");
    } else if (!step.tab().equals(tab)) script.line("page = " + tabNamed(step.tab()) + ";");
    tab = step.tab();
  }

  private void add(FlowStep step) {
    ObjectNode fields = step.fields();
    Expectation expect = step.expect();
    script.line("");
    turnTo(step);
    String answer =
        fields.has("dialog_text")
            ? ", " + actions.withSecrets(fields.get("dialog_text").asText())
            : fields.path("dialog").asText().equals("accept") ? ", \"\"" : "";
    if (!fields.isEmpty()) script.await("begin(page" + answer + ")");
    List<String> after = new ArrayList<>();
    for (String text : expect.requests()) {
      Expectation.Request request = Expectation.Request.of(text);
      String variable = script.variable("response");
      script.line(
          "const "
              + variable
              + " = page.context().waitForEvent(\"response\", (response) => response.request().method() === "
              + Locators.string(request.method())
              + " && "
              + path(request.path())
              + ".test(response.url()));");
      after.add("expect((await " + variable + ").status()).toBe(" + request.status() + ");");
    }
    if (expect.popup() instanceof String popup) {
      String variable = script.variable("popup");
      script.line("const " + variable + " = page.waitForEvent(\"popup\");");
      after.add(tabNamed(popup) + " = await " + variable + ";");
      tabs.add(popup);
    }
    script.setMayClose(expect.closes());
    step.parsed().inOrderOf(PageOperation.class).forEach(operation -> actions.add(operation, step));
    script.setMayClose(false);
    after.forEach(script::line);
    if (expect.closes()) script.await("expect.poll(() => page.isClosed()).toBe(true)");
    if (expect.url() instanceof String url)
      script.await("expect(page).toHaveURL(" + path(url) + ")");
    if (expect.checked() instanceof Boolean on)
      step.target("click").ifPresent(box -> expectChecked(box, on));
    String changes = changes(expect);
    // A later step may ask what other tabs have done to this one since.
    if (!changes.equals("{}") || (tabs.size() > 1 && !expect.closes()))
      script.await("expectChanges(page, " + changes + ")");
  }

  /** The expectations that playwright-support.js compares. */
  private String changes(Expectation expect) {
    ObjectNode changes =
        Fields.json(expect).without(List.of("url", "requests", "checked", "popup", "closes"));
    if (flow.version() == 1 && changes.has("text")) changes.put("fields", true);
    return Locators.literal(changes);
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

  /** Matches an address on any origin, with any query. */
  private static String path(String saved) {
    List<String> parts = List.of((saved.startsWith("/") ? saved : "/" + saved).split("#", 2));
    return "/^\\w+:\\/\\/[^/]+"
        + Locators.pattern(parts.getFirst(), "[^/]*")
        + (parts.size() > 1 ? "(\\?.*)?#" + Locators.pattern(parts.getLast(), "[^/]*") : "")
        + "([?#]|$)/";
  }
}
