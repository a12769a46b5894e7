package dev.sidedesk.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** Reads a call and refuses one that could not be carried out as written, before anything runs. */
public final class Actions {
  private Actions() {}

  public static Action parse(JsonNode request) {
    if (!(request instanceof ObjectNode object)) {
      throw Failure.malformed(
          "A call is one JSON object with \"action\", such as {\"action\":\"list\"}.");
    }
    Map<String, Class<? extends Action>> all = Action.all();
    JsonNode name = object.path("action");
    Class<? extends Action> type = all.get(name.asText().strip().toLowerCase(Locale.ROOT));
    if (type == null) {
      String problem =
          name.isMissingNode()
              ? "The field \"action\" is missing."
              : "Unknown action " + Text.cut(name.toString(), 60) + ".";
      boolean field =
          Fields.of(Step.class).stream().anyMatch(each -> each.name().equals(name.asText()));
      throw Failure.malformed(
          problem
              + (field
                  ? " It is a field of \"interact\"."
                  : Spelling.hint(name.asText(), all.keySet())));
    }
    ObjectNode fields = Json.object().setAll(object);
    fields.remove("action");
    Action action = Binder.bind(type, fields);
    check(action);
    return action;
  }

  /** Reads the fields of one step. */
  public static Step step(ObjectNode fields) {
    Step step = Binder.bind(Step.class, fields);
    check(step);
    return step;
  }

  /** Whether the action leaves every tab as it was. */
  public static boolean onlyLooks(Action action) {
    return switch (action) {
      case Action.Interact interact -> interact.step().onlyLooks();
      case Action.Screenshot _, Action.ListTabs _ -> true;
      case Action.Comments comments -> comments.id() == null;
      case Action.Open _, Action.Close _, Action.Show _, Action.Resize _ -> false;
    };
  }

  /** Refuses fields that belong to another kind of tab, which would otherwise do nothing. */
  public static void checkKind(Step step, Kind kind) {
    checkFields(step, kind);
    step.steps().forEach(inner -> checkKind(inner, kind));
  }

  private static void checkFields(Record record, Kind kind) {
    for (Fields.Field field : Fields.given(record)) {
      if (field.appliesTo(kind)) continue;
      String instead =
          switch (field.name()) {
            case "type" -> " Use \"input\" or \"run\".";
            case "input" ->
                kind == Kind.DESKTOP ? " Use \"type\"." : " Use \"type\" with \"into\".";
            case "run" ->
                kind == Kind.DESKTOP ? " Use \"launch\", or \"type\" in a terminal's window." : "";
            case "into" -> kind == Kind.DESKTOP ? " Use \"click\" with \"type\"." : "";
            default -> "";
          };
      throw new Failure(
          ErrorCode.WRONG_KIND,
          "\"" + field.name() + "\" does not apply to a " + kind.noun() + "." + instead);
    }
  }

  private static void check(Action action) {
    switch (action) {
      case Action.Open open -> {
        need(
            open.tabs().isEmpty() || Fields.given(open).size() == 1,
            "With \"tabs\", put the other fields inside each of its items.");
        for (Action.Open one : open.each()) {
          need(one.tabs().isEmpty(), "\"tabs\" cannot be nested.");
          checkFields(one, one.tabKind());
          need(
              one.vnc() == null || one.container() == null,
              "Give \"vnc\" or \"container\", not both.");
          need(
              one.password() == null || one.vnc() != null || one.container() != null,
              "\"password\" needs \"vnc\" or \"container\".");
          need(
              one.profileFrom() == null || !"webview".equals(one.step().engine()),
              "\"profile_from\" needs the engine chromium.");
          checkKind(one.step(), one.tabKind());
          check(one.step());
        }
      }
      case Action.Interact interact -> check(interact.step());
      case Action.Close close -> need(!close.ids().isEmpty(), "close needs \"tab\" or \"tabs\".");
      case Action.Screenshot shot ->
          need(
              (shot.selector() == null ? 0 : 1)
                      + (shot.target() == null ? 0 : 1)
                      + (shot.full() ? 1 : 0)
                  <= 1,
              "Give only one of \"selector\", \"target\" and \"full\".");
      case Action.Comments comments ->
          need(
              (comments.id() != null) == (comments.reply() != null || comments.resolve()),
              "To answer a comment, give its \"id\" with \"reply\", \"resolve\": true, or both.");
      case Action.Show _, Action.ListTabs _, Action.Resize _ -> {}
    }
  }

  private static void check(Step step) {
    if (step.steps().size() > Limits.STEPS) {
      throw Failure.limit(
          "A call takes at most "
              + Limits.STEPS
              + " steps, not "
              + step.steps().size()
              + ". Split it.");
    }
    need(step.url() == null || step.go() == null, "Give \"url\" or \"go\", not both.");
    need((step.drag() == null) == (step.to() == null), "\"drag\" and \"to\" go together.");
    int fills =
        (step.type() == null ? 0 : 1)
            + (step.select().isEmpty() ? 0 : 1)
            + (step.upload().isEmpty() ? 0 : 1);
    need(
        fills <= 1,
        "Give one of \"type\", \"select\" and \"upload\" in a step. Use \"steps\" for more.");
    need(step.into() == null || fills == 1, "\"into\" needs \"type\", \"select\" or \"upload\".");
    need(!step.append() || step.type() != null, "\"append\" needs \"type\".");
    need(
        step.click() != null
            || (step.button() == null && step.count() == null && step.modifiers().isEmpty()),
        "\"button\", \"count\" and \"modifiers\" need \"click\".");
    need(
        step.at() == null || step.click() != null || step.hover() != null || step.drag() != null,
        "\"at\" needs \"click\", \"hover\" or \"drag\".");
    need(
        step.count() == null || (step.count() >= 1 && step.count() <= 3),
        "\"count\" is 1, 2 or 3.");
    need(
        step.run() == null || step.input() == null,
        "Give \"run\" or \"input\" in a step, not both. Use \"steps\".");
    need(
        step.run() == null || step.keys().isEmpty(),
        "Give \"run\" and \"keys\" in separate steps, as in \"steps\": [{\"keys\": [\"Ctrl+C\"]}, {\"run\": \"…\"}].");
    need(step.run() == null || !step.run().isBlank(), "\"run\" needs a command.");
    need(
        step.goal() == null || (!step.goal().isBlank() && step.goal().length() <= 2000),
        "\"goal\" takes from 1 to 2,000 characters.");
    need(step.launch() == null || !step.launch().isBlank(), "\"launch\" needs a command.");
    need(step.values().isEmpty() || step.goal() != null, "\"values\" needs \"goal\".");
    need(step.offset() == null || step.reads(), "\"offset\" needs \"read\".");
    for (String text :
        Arrays.asList(
            step.waitFor(), step.waitGone(), step.waitMatch(), step.waitUrl(), step.find())) {
      need(text == null || !text.isBlank(), "A wait or \"find\" needs some text to look for.");
    }
    if (step.size() != null) Size.parse(step.size());
    if (step.at() != null) Point.parse(step.at());
    if (step.waitMatch() != null) Text.pattern(step.waitMatch());
    step.keys().forEach(Key::parse);
    Key.modifiers(step.modifiers());
    for (Step inner : step.steps()) {
      need(inner.steps().isEmpty(), "\"steps\" cannot be nested.");
      check(inner);
    }
  }

  private static void need(boolean holds, String otherwise) {
    if (!holds) throw Failure.malformed(otherwise);
  }
}
