package dev.sidedesk.page.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Inspect;
import dev.sidedesk.page.engine.DevTools;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.handler.PageResult;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Hit;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.security.permission.Sandbox;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** The {@code inspect} operation. */
public final class Inspecting {
  private static final int MOST_LOSERS = 3;

  /**
   * {@code from} names the ancestor that it is inherited from, or is empty. The first declaration
   * wins.
   */
  private record Style(
      String property, String computed, String from, List<Declaration> declarations) {}

  private record Inspected(
      Box box,
      boolean shown,
      Hit.Details details,
      List<Style> styles,
      int more,
      List<Component> components,
      boolean svelte) {}

  private record Component(String name, JsonNode props, JsonNode state) {}

  private record Components(List<Component> components) {}

  private final PageContext context;
  private final Styles styles;
  private final UnaryOperator<JsonNode> mask;

  /** {@code mask} hides credentials in a component's data. */
  public Inspecting(PageContext context, Sandbox sandbox, UnaryOperator<JsonNode> mask) {
    this.mask = mask;
    this.context = context;
    styles = new Styles(context, sandbox);
  }

  public PageResult inspect(Inspect inspect) {
    Element element =
        Targets.patiently(
            context.step(), () -> new Targets(context.frames()).find(inspect.inspect(), false));
    styles.prepare(element.frame());
    Inspected found =
        context
            .frames()
            .call(
                element.frame(),
                "inspect",
                element.arguments().set("names", Json.array(inspect.styles())),
                Inspected.class);
    Box box = context.frames().toTop(element.frame(), found.box());
    String source = styles.stacks().sourceOf(found.details());
    StringJoiner text =
        new StringJoiner("\n")
            .add(
                Text.line(element.toString(), 100)
                    + (found.shown()
                        ? " is %.0fx%.0f at %.0f,%.0f."
                            .formatted(box.width(), box.height(), box.x(), box.y())
                        : " is not shown.")
                    + (source.isEmpty() ? "" : " Source: " + source));
    boolean reachable =
        context.frames().engine().devTools().isV8()
            && element.frame().equals(context.frames().top());
    if (found.svelte() && !reachable)
      text.add(
          "A Svelte component's props and state can be read only on Chromium, outside frames.");
    (found.svelte() && reachable ? inSvelte(element) : found.components())
        .forEach(component -> text.add(describe(component)));
    for (Style style : found.styles()) {
      List<String> rules =
          style.declarations().stream()
              .limit(1 + MOST_LOSERS)
              .map(each -> styles.describe(each, element.frame()))
              .toList();
      text.add(
          style.property()
              + ": "
              + Text.line(style.computed(), 80)
              + (rules.isEmpty() ? " (no rule sets it)" : " ← " + rules.getFirst())
              + (style.from().isEmpty() ? "" : ", inherited from " + style.from()));
      rules.stream().skip(1).forEach(loser -> text.add("  loses: " + loser));
      if (style.declarations().size() > rules.size())
        text.add("  and " + (style.declarations().size() - rules.size()) + " more lose");
    }
    if (found.more() > 0) text.add("And " + found.more() + " more; name them in \"styles\".");
    return new PageResult.Listed(context.page().network().shown(text.toString()));
  }

  private String describe(Component component) {
    return "<"
        + component.name()
        + ">"
        + (component.props().isEmpty()
            ? ""
            : " props " + Text.cut(Json.write(mask.apply(component.props())), 400))
        + (component.state().isEmpty()
            ? ""
            : " state " + Text.cut(Json.write(mask.apply(component.state())), 400));
  }

  /** Svelte leaves no way from an element to its component, so that is looked for in the heap. */
  private List<Component> inSvelte(Element element) {
    DevTools tools = context.frames().engine().devTools();
    ObjectNode group = Json.object().put("objectGroup", "inspect");
    try {
      String prototype =
          tools
              .ask("Runtime.evaluate", group.deepCopy().put("expression", "({}).__proto__"))
              .at("/result/objectId")
              .asText();
      String all =
          tools
              .ask("Runtime.queryObjects", group.deepCopy().put("prototypeObjectId", prototype))
              .at("/objects/objectId")
              .asText();
      tools.ask(
          "Runtime.callFunctionOn",
          Json.object()
              .put("objectId", all)
              .put(
                  "functionDeclaration",
                  "function () { " + context.frames().entryName() + ".keepEffects(this); }"));
    } finally {
      tools.tell("Runtime.releaseObjectGroup", group);
    }
    return context
        .frames()
        .call(element.frame(), "svelteComponent", element.arguments(), Components.class)
        .components();
  }
}
