package dev.sidedesk.flow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.net.Mocks;
import dev.sidedesk.operation.Click;
import dev.sidedesk.operation.Drag;
import dev.sidedesk.operation.Emulate;
import dev.sidedesk.operation.Go;
import dev.sidedesk.operation.Hover;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.operation.Keys;
import dev.sidedesk.operation.Mock;
import dev.sidedesk.operation.Navigate;
import dev.sidedesk.operation.Offline;
import dev.sidedesk.operation.PageOperation;
import dev.sidedesk.operation.Reset;
import dev.sidedesk.operation.Scroll;
import dev.sidedesk.operation.Select;
import dev.sidedesk.operation.SetSize;
import dev.sidedesk.operation.Type;
import dev.sidedesk.operation.Upload;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Size;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A flow as a Playwright test that needs nothing of ours. */
final class PlaywrightTest {
  private static final Pattern SECRET = Pattern.compile("\\{\\{\\s*secret:\\s*([\\w.-]+)\\s*}}");

  private final String name;
  private final Flow flow;
  private final boolean typed;
  private final List<String> lines = new ArrayList<>();
  private final SequencedSet<String> remarks = new LinkedHashSet<>();
  private boolean hasSecrets;
  private int variables;

  /** {@code typed} asks for TypeScript. */
  PlaywrightTest(String name, Flow flow, boolean typed) {
    this.name = name;
    this.flow = flow;
    this.typed = typed;
  }

  /** What the user should know of the last {@link #source}. */
  Collection<String> remarks() {
    return remarks;
  }

  String source() {
    String origin = Flow.originOf(flow.url());
    if (origin.isEmpty())
      remarks.add(
          "The flow starts at a project file. Serve the project, and give that address as BASE_URL.");
    if (flow.mock() instanceof ArrayNode rules) mock(rules);
    lines.add(
        "await page.goto("
            + Locators.string(
                origin.isEmpty()
                    ? "/" + flow.url()
                    : "/" + flow.url().substring(origin.length()).replaceFirst("^/", ""))
            + ");");
    flow.ready().forEach(text -> expectText(text, true, "{ timeout: 15_000 }"));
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
    body.addAll(lines);
    body.addAll(List.of("", "expect(failures).toEqual([]);"));
    return "import { expect, test } from \"@playwright/test\";\n\ntest.use({\n  baseURL: process.env.BASE_URL ?? "
        + Locators.string(origin.isEmpty() ? "http://localhost:3000" : origin)
        + ",\n  viewport: { width: "
        + size.width()
        + ", height: "
        + size.height()
        + " },\n});\n\n"
        + (hasSecrets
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
    lines.add("");
    if (fields.has("dialog_text") || fields.path("dialog").asText().equals("accept"))
      lines.add(
          "page.once(\"dialog\", (dialog) => dialog.accept("
              + (fields.has("dialog_text")
                  ? Locators.string(fields.get("dialog_text").asText())
                  : "")
              + "));");
    List<String> after = new ArrayList<>();
    for (String text : step.expect().requests()) {
      Expectation.Request request = Expectation.Request.of(text);
      String variable = "response" + ++variables;
      lines.add(
          "const "
              + variable
              + " = page.waitForResponse((response) => response.request().method() === "
              + Locators.string(request.method())
              + " && "
              + path(request.path())
              + ".test(response.url()));");
      after.add("expect((await " + variable + ").status()).toBe(" + request.status() + ");");
    }
    Interaction.parse(step.call())
        .own()
        .inOrderOf(PageOperation.class)
        .forEach(operation -> act(operation, step));
    lines.addAll(after);
    Expectation expect = step.expect();
    if (expect.url() instanceof String url)
      lines.add("await expect(page).toHaveURL(" + path(url) + ");");
    if (expect.checked() instanceof Boolean on && step.target("click").isPresent())
      lines.add(
          "await expect(" + locator(step, "click") + ")" + (on ? "" : ".not") + ".toBeChecked();");
    expect.text().forEach(text -> expectText(text, true, ""));
    expect
        .announced()
        .forEach(text ->
            lines.add(
                "await expect(page.locator(\"body\")).toContainText("
                    + Locators.part(text)
                    + ");"));
    expect.gone().forEach(text -> expectText(text, false, ""));
  }

  private void expectText(String text, boolean shown, String options) {
    String matches = ".getByText(" + Locators.part(text) + ").filter({ visible: true })";
    // No locator looks into a page and its frames at once.
    if (flow.steps().stream().anyMatch(step -> step.findValue("frame") != null))
      await(
          "expect.poll(async () => (await Promise.all(page.frames().map((frame) => frame"
              + matches
              + ".count().catch(() => 0)))).some(Boolean)"
              + (options.isEmpty() ? "" : ", " + options)
              + ").toBe("
              + shown
              + ")");
    else
      await(
          "expect(page"
              + matches
              + (shown ? ".first()).toBeVisible(" + options + ")" : ").toHaveCount(0)"));
  }

  /** Matches an address on any origin, with any query. */
  private static String path(String saved) {
    List<String> parts = List.of((saved.startsWith("/") ? saved : "/" + saved).split("#", 2));
    return "/^\\w+:\\/\\/[^/]+"
        + Locators.pattern(parts.getFirst(), "[^/]*")
        + (parts.size() > 1 ? "(\\?.*)?#" + Locators.pattern(parts.getLast(), "[^/]*") : "")
        + "([?#]|$)/";
  }

  private static String locator(FlowStep step, String field) {
    return step.target(field).map(Locators::of).orElse("page.locator(\":focus\")");
  }

  private static String point(FlowStep step, String field) {
    Point point = Point.parse(step.fields().path(field).asText());
    return point.toString().replace(",", ", ");
  }

  private void act(PageOperation operation, FlowStep step) {
    String into = locator(step, "into");
    String widget = step.target("into").map(SavedTarget::widget).orElse("");
    switch (operation) {
      case Navigate navigate ->
          await(
              "page.goto("
                  + Locators.string(
                      navigate.url().matches("(?s)(/|https?://).*")
                          ? navigate.url()
                          : "/" + navigate.url())
                  + ")");
      case Go go ->
          await(
              go.reloads()
                  ? "page.reload()"
                  : go.go().equals("back") ? "page.goBack()" : "page.goForward()");
      case Click click -> click(click, step);
      case Hover _ ->
          await(
              step.target("hover").isPresent()
                  ? locator(step, "hover") + ".hover()"
                  : "page.mouse.move(" + point(step, "hover") + ")");
      case Drag _ -> {
        await(
            step.target("drag").isPresent()
                ? locator(step, "drag") + ".hover()"
                : "page.mouse.move(" + point(step, "drag") + ")");
        await("page.mouse.down()");
        // A page takes a drag for one only after a first move.
        for (int move = 0; move < 2; move++)
          await(
              step.target("to").isPresent()
                  ? locator(step, "to") + ".hover({ force: true })"
                  : "page.mouse.move(" + point(step, "to") + ", { steps: 4 })");
        await("page.mouse.up()");
      }
      case Scroll scroll ->
          await(
              step.target("scroll").isPresent()
                  ? locator(step, "scroll") + ".scrollIntoViewIfNeeded()"
                  : "page.mouse.wheel(0, "
                      + Map.of("up", -680, "top", -100_000, "bottom", 100_000)
                          .getOrDefault(scroll.scroll(), 680)
                      + ")");
      case Type type -> type(type, into, widget);
      case Select select -> select(select, into, widget);
      case Upload upload -> {
        String files =
            upload.upload().stream()
                .map(Locators::string)
                .collect(Collectors.joining(", ", "[", "]"));
        if (step.target("into").isEmpty())
          await("page.locator(\"input[type=file]\").setInputFiles(" + files + ")");
        else {
          lines.add("const chooser" + ++variables + " = page.waitForEvent(\"filechooser\");");
          await(
              step.target("into").map(SavedTarget::css).isPresent()
                  ? into + ".dispatchEvent(\"click\")"
                  : into + ".click()");
          await("(await chooser" + variables + ").setFiles(" + files + ")");
        }
        remarks.add("Run it from the project's root, where its uploads are.");
      }
      case Keys keys ->
          keys.keys()
              .forEach(key ->
                  await(
                      "page.keyboard.press("
                          + Locators.string(key.toString().replace("Ctrl+", "ControlOrMeta+"))
                          + ")"));
      case SetSize size ->
          await(
              "page.setViewportSize({ width: "
                  + size.size().width()
                  + ", height: "
                  + size.size().height()
                  + " })");
      case Emulate emulate -> {
        if (emulate.colorScheme() instanceof String scheme)
          await("page.emulateMedia({ colorScheme: " + Locators.string(scheme) + " })");
        if (Boolean.TRUE.equals(emulate.mobile()))
          remarks.add("The flow emulates a phone. Run it in a Playwright project for one.");
      }
      case Offline offline -> await("page.context().setOffline(" + offline.offline() + ")");
      case Mock mock -> {
        await("page.unrouteAll()");
        mock(mock.mock());
      }
      case Reset _ ->
          Stream.of(
                  "page.context().clearCookies()",
                  "page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()))",
                  "page.reload()")
              .forEach(this::await);
      default -> throw new IllegalStateException(operation + " is in no flow");
    }
  }

  private void await(String expression) {
    lines.add("await " + expression + ";");
  }

  private void click(Click click, FlowStep step) {
    List<String> options = new ArrayList<>();
    if (click.button() instanceof String button) options.add("button: " + Locators.string(button));
    if (click.clicks() > 1) options.add("clickCount: " + click.clicks());
    if (click.at() instanceof Point at)
      options.add("position: { x: " + Math.round(at.x()) + ", y: " + Math.round(at.y()) + " }");
    if (click.modifierMask() != 0)
      options.add(
          Stream.of(
                  new Key("", click.modifierMask())
                      .toString()
                      .replace("Ctrl", "Control")
                      .split("\\+"))
              .map(Locators::string)
              .collect(Collectors.joining(", ", "modifiers: [", "]")));
    // A styled box is often drawn over the real one.
    if (step.expect().checked() != null
        && step.target("click")
            .map(SavedTarget::role)
            .filter(role -> role.matches("checkbox|radio"))
            .isPresent()) options.add("force: true");
    String given = options.isEmpty() ? "" : "{ " + String.join(", ", options) + " }";
    await(
        step.target("click").isPresent()
            ? locator(step, "click") + ".click(" + given + ")"
            : "page.mouse.click("
                + point(step, "click")
                + (given.isEmpty() ? "" : ", " + given)
                + ")");
  }

  private void type(Type type, String into, String widget) {
    String text = withSecrets(type.type());
    if (widget.equals("slider")) {
      await(into + ".press(\"Home\")");
      await(
          "expect(async () => {\n    if (Number(await "
              + into
              + ".getAttribute(\"aria-valuenow\")) < Number("
              + text
              + ")) await page.keyboard.press(\"ArrowRight\");\n    expect(Number(await "
              + into
              + ".getAttribute(\"aria-valuenow\"))).toBe(Number("
              + text
              + "));\n  }).toPass({ intervals: [0] })");
    } else if (widget.equals("editor") || type.append()) {
      await(into + ".focus()");
      await("page.keyboard.press(\"ControlOrMeta+" + (type.append() ? "End" : "A") + "\")");
      // An editor indents lines that are typed, and leaves pasted ones alone.
      if (type.type().contains("\n"))
        Stream.of(
                "page.context().grantPermissions([\"clipboard-read\", \"clipboard-write\"])",
                "page.evaluate((text) => navigator.clipboard.writeText(text), " + text + ")",
                "page.keyboard.press(\"ControlOrMeta+V\")")
            .forEach(this::await);
      else await("page.keyboard.insertText(" + text + ")");
    } else {
      await(into + ".click()");
      await(into + ".fill(" + text + ")");
    }
  }

  private void select(Select select, String into, String widget) {
    if (widget.equals("select")) {
      await(
          into
              + ".selectOption("
              + select.select().stream()
                  .map(Locators::string)
                  .collect(Collectors.joining(", ", "[", "]"))
              + ")");
      return;
    }

    for (String option : select.select()) {
      await(into + ".click()");
      String variable = "option" + ++variables;
      lines.add(
          "const "
              + variable
              + " = page.getByRole(\"option\", { name: "
              + Locators.string(option)
              + " }).or(page.getByText("
              + Locators.string(option)
              + ", { exact: true })).filter({ visible: true }).last();");
      // A long list draws only the options in view.
      await(
          "expect(async () => {\n    if (!(await "
              + variable
              + ".isVisible())) await page.keyboard.press(\"ArrowDown\");\n    expect(await "
              + variable
              + ".isVisible()).toBe(true);\n  }).toPass({ intervals: [0] })");
      await(variable + ".click()");
    }
  }

  private String withSecrets(String text) {
    List<String> parts = new ArrayList<>();
    for (String part : SECRET.splitWithDelimiters(text, 0)) {
      Matcher secret = SECRET.matcher(part);
      if (secret.matches()) {
        String variable = secret.group(1).toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
        hasSecrets = true;
        remarks.add("It reads " + variable + " from the environment.");
        parts.add("secret(" + Locators.string(variable) + ")");
      } else if (!part.isEmpty()) parts.add(Locators.string(part));
    }
    return parts.isEmpty() ? "\"\"" : String.join(" + ", parts);
  }

  /** Playwright tries the last route first. */
  private void mock(ArrayNode rules) {
    for (Mock.Rule rule : new Mock(rules).rules().reversed()) {
      String answer =
          rule.fail()
              ? "route.abort()"
              : !rule.answers()
                  ? "route.continue()"
                  : "route.fulfill({ status: "
                      + requireNonNullElse(rule.status(), 200)
                      + (rule.headers().isEmpty()
                          ? ""
                          : ", headers: " + Json.write(Json.of(rule.headers())))
                      + (rule.body() instanceof JsonNode body
                          ? body.isTextual()
                              ? ", contentType: "
                                  + Locators.string(Mocks.typeOf(body))
                                  + ", body: "
                                  + Locators.string(body.asText())
                              : ", json: JSON.parse(" + Locators.string(Json.write(body)) + ")"
                          : "")
                      + " })";
      if (rule.delay() instanceof Double delay)
        answer =
            "new Promise((go) => setTimeout(go, "
                + Math.round(delay * 1000)
                + ")).then(() => "
                + answer
                + ")";
      if (rule.method() instanceof String method)
        answer =
            "route.request().method() === "
                + Locators.string(method.strip().toUpperCase(Locale.ROOT))
                + " ? "
                + answer
                + " : route.fallback()";
      await(
          "page.route(/"
              + (rule.url().startsWith("*") ? "(?:)" : "")
              + Locators.pattern(rule.url(), ".*")
              + "/, (route) => "
              + answer
              + (rule.times() instanceof Integer times ? ", { times: " + times + " }" : "")
              + ")");
    }
  }
}
