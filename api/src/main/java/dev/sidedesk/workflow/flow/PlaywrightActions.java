package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Point;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Drag;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Hover;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Offline;
import dev.sidedesk.call.operation.PageOperation;
import dev.sidedesk.call.operation.Reset;
import dev.sidedesk.call.operation.Scroll;
import dev.sidedesk.call.operation.Select;
import dev.sidedesk.call.operation.SetSize;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.call.operation.Upload;
import dev.sidedesk.page.net.Mocks;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes what a flow's steps do as Playwright calls. */
final class PlaywrightActions {
  private static final Pattern SECRET = Pattern.compile("\\{\\{\\s*secret:\\s*([\\w.-]+)\\s*}}");

  private final TestBody script;
  private boolean readsSecrets;

  PlaywrightActions(TestBody script) {
    this.script = script;
  }

  /** Whether a call so far needs the test's {@code secret} function. */
  boolean readsSecrets() {
    return readsSecrets;
  }

  private static String locator(FlowStep step, String field) {
    return step.target(field).map(Locators::of).orElse("page.locator(\":focus\")");
  }

  private static String point(FlowStep step, String field) {
    Point point = Point.parse(step.fields().path(field).asText());
    return point.toString().replace(",", ", ");
  }

  void add(PageOperation operation, FlowStep step) {
    String into = locator(step, "into");
    String widget = step.target("into").map(SavedTarget::widget).orElse("");
    switch (operation) {
      case Navigate navigate ->
          script.await(
              "page.goto("
                  + withSecrets(
                      navigate.url().matches("(?s)(/|https?://).*")
                          ? navigate.url()
                          : "/" + navigate.url())
                  + ")");
      case Go go ->
          script.await(
              go.reloads()
                  ? "page.reload()"
                  : go.go().equals("back") ? "page.goBack()" : "page.goForward()");
      case Click click -> click(click, step);
      case Hover _ ->
          script.await(
              step.target("hover").isPresent()
                  ? locator(step, "hover") + ".hover()"
                  : "page.mouse.move(" + point(step, "hover") + ")");
      case Drag _ -> {
        script.await(
            step.target("drag").isPresent()
                ? locator(step, "drag") + ".hover()"
                : "page.mouse.move(" + point(step, "drag") + ")");
        script.await("page.mouse.down()");
        // A page takes a drag for one only after a first move.
        for (int move = 0; move < 2; move++)
          script.await(
              step.target("to").isPresent()
                  ? locator(step, "to") + ".hover({ force: true })"
                  : "page.mouse.move(" + point(step, "to") + ", { steps: 4 })");
        script.await("page.mouse.up()");
      }
      case Scroll scroll ->
          script.await(
              step.target("scroll").isPresent()
                  ? locator(step, "scroll") + ".scrollIntoViewIfNeeded()"
                  : "page.mouse.wheel(0, "
                      + Map.of("up", -680, "top", -100_000, "bottom", 100_000)
                          .getOrDefault(scroll.scroll(), 680)
                      + ")");
      case Type type -> type(type, step);
      case Select select -> select(select, into, widget);
      case Upload upload -> {
        String files =
            upload.upload().stream()
                .map(Locators::string)
                .collect(Collectors.joining(", ", "[", "]"));
        if (step.target("into").isEmpty())
          script.await("page.locator(\"input[type=file]\").setInputFiles(" + files + ")");
        else if (widget.equals("file")) script.await(into + ".setInputFiles(" + files + ")");
        else {
          String chooser = script.variable("chooser");
          script.line("const " + chooser + " = page.waitForEvent(\"filechooser\");");
          script.await(
              step.target("into").map(SavedTarget::css).isPresent()
                  ? into + ".dispatchEvent(\"click\")"
                  : into + ".click()");
          script.await("(await " + chooser + ").setFiles(" + files + ")");
        }
        script.remark("Run it from the project's root, where its uploads are.");
      }
      case Keys keys ->
          keys.keys()
              .forEach(key ->
                  script.await(
                      "page.keyboard.press("
                          + Locators.string(key.toString().replace("Ctrl+", "ControlOrMeta+"))
                          + ")"));
      case SetSize size ->
          script.await(
              "page.setViewportSize({ width: "
                  + size.size().width()
                  + ", height: "
                  + size.size().height()
                  + " })");
      case Emulate emulate -> {
        if (emulate.colorScheme() instanceof String scheme)
          script.await("page.emulateMedia({ colorScheme: " + Locators.string(scheme) + " })");
        if (Boolean.TRUE.equals(emulate.mobile()))
          script.remark("The flow emulates a phone. Run it in a Playwright project for one.");
      }
      case Offline offline -> script.await("page.context().setOffline(" + offline.offline() + ")");
      case Mock mock -> mock(mock.mock());
      case Reset _ ->
          Stream.of(
                  "page.context().clearCookies()",
                  "page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()))",
                  "page.reload()")
              .forEach(script::await);
      default -> throw new IllegalStateException(operation + " is in no flow");
    }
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
    script.await(
        step.target("click").isPresent()
            ? locator(step, "click") + ".click(" + given + ")"
            : "page.mouse.click("
                + point(step, "click")
                + (given.isEmpty() ? "" : ", " + given)
                + ")");
  }

  private void type(Type type, FlowStep step) {
    String into = locator(step, "into");
    String widget = step.target("into").map(SavedTarget::widget).orElse("");
    String text = withSecrets(SavedTarget.valueIn(widget, type.type()));
    if (widget.equals("slider")) {
      script.await(into + ".press(\"Home\")");
      script.await(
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
      script.await(into + ".focus()");
      script.await("page.keyboard.press(\"ControlOrMeta+" + (type.append() ? "End" : "A") + "\")");
      // An editor indents lines that are typed, and leaves pasted ones alone.
      if (type.type().contains("\n"))
        Stream.of(
                "page.context().grantPermissions([\"clipboard-read\", \"clipboard-write\"])",
                "page.evaluate((text) => navigator.clipboard.writeText(text), " + text + ")",
                "page.keyboard.press(\"ControlOrMeta+V\")")
            .forEach(script::await);
      else script.await("page.keyboard.insertText(" + text + ")");
    } else {
      // Some fields open their picker only on a click, but one on a slider would move it.
      if (step.target("into").map(SavedTarget::role).filter("slider"::equals).isEmpty())
        script.await(into + ".click()");
      script.await(into + ".fill(" + text + ")");
    }
  }

  private void select(Select select, String into, String widget) {
    if (widget.equals("select")) {
      script.await(
          into
              + ".selectOption("
              + select.select().stream()
                  .map(Locators::string)
                  .collect(Collectors.joining(", ", "[", "]"))
              + ")");
      return;
    }

    for (String option : select.select()) {
      script.await(into + ".click()");
      String variable = script.variable("option");
      script.line(
          "const "
              + variable
              + " = page.getByRole(\"option\", { name: "
              + Locators.string(option)
              + " }).or(page.getByText("
              + Locators.string(option)
              + ", { exact: true })).filter({ visible: true }).last();");
      // A long list draws only the options in view.
      script.await(
          "expect(async () => {\n    if (!(await "
              + variable
              + ".isVisible())) await page.keyboard.press(\"ArrowDown\");\n    expect(await "
              + variable
              + ".isVisible()).toBe(true);\n  }).toPass({ intervals: [0] })");
      script.await(variable + ".click()");
    }
  }

  String withSecrets(String text) {
    List<String> parts = new ArrayList<>();
    for (String part : SECRET.splitWithDelimiters(text, 0)) {
      Matcher secret = SECRET.matcher(part);
      if (secret.matches()) {
        String variable = secret.group(1).toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
        readsSecrets = true;
        script.remark("It reads " + variable + " from the environment.");
        parts.add("secret(" + Locators.string(variable) + ")");
      } else if (!part.isEmpty()) parts.add(Locators.string(part));
    }
    return parts.isEmpty() ? "\"\"" : String.join(" + ", parts);
  }

  /** Sets the page's rules, in the form that playwright-support.js takes. */
  void mock(ArrayNode rules) {
    ArrayNode written = Json.array();
    for (Mock.Rule rule : new Mock(rules).rules()) {
      ObjectNode json = Fields.json(rule).retain("url", "times", "delay", "fail");
      if (rule.method() instanceof String method)
        json.put("method", method.strip().toUpperCase(Locale.ROOT));
      if (rule.answers() && !rule.fail()) {
        JsonNode body = requireNonNullElse(rule.body(), TextNode.valueOf(""));
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Content-Type", Mocks.typeOf(body));
        headers.putAll(rule.headers());
        json.putObject("response")
            .put("status", requireNonNullElse(rule.status(), 200))
            .put("body", body.isTextual() ? body.asText() : Json.write(body))
            .set("headers", Json.of(headers));
      }
      written.add(json);
    }
    script.line("mock(page, " + Locators.literal(written) + ");");
  }
}
