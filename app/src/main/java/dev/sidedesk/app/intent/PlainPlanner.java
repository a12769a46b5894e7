package dev.sidedesk.app.intent;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Plans plain intents with no model, and refuses any part that it does not understand. */
final class PlainPlanner {
  private static final String VERBS =
      "(?:open|run|take|screenshot|click|type|press|wait|check|verify|expect|print)\\b";

  /** Between two parts, outside quotes. */
  private static final Pattern JOINT =
      Pattern.compile(
          "(?i)(?:,?\\s+(?:and\\s+)?then\\s+|(?:,\\s*(?:and\\s+)?|\\s+and\\s+)(?="
              + VERBS
              + "))(?=(?:[^\"`]*[\"`][^\"`]*[\"`])*[^\"`]*$)");

  private final List<Plan.Planned> steps = new ArrayList<>();
  private String tab = "";
  private String expect = "";
  private String said = "";
  private boolean onDesktop;

  static Plan plan(String intent) {
    PlainPlanner planner = new PlainPlanner();
    JOINT
        .splitAsStream(intent.strip().replaceFirst("(?<=\\w)\\.$", ""))
        .forEach(planner::understand);
    return Plan.of(new Plan(planner.steps, planner.expect).json(), 0);
  }

  private void understand(String part) {
    said = part.strip();
    boolean understood =
        on(
                "open (?:a |the )?(?:new )?(?:(terminal|shell) on (?:a |the )?)?(?:(?:hidden |vnc )?desktop|vnc(?: server)?|(d\\d+))(?: (?:at )?(\\S+:\\d+))?(?: with (?:the )?password (.+))?",
                this::desktop)
            || on("open (?:a |the )?(?:new )?(?:terminal|shell)", _ -> open("kind", "terminal"))
            || on(
                "(?:run a command that prints|print) (.+)",
                match -> run("echo " + Text.shellQuote(bare(match.group(1))), bare(match.group(1))))
            || on("run (?:the command )?(.+)", match -> run(bare(match.group(1))))
            || on("(?:take (?:a )?)?screenshot(?: it)?", _ -> add(inTab("screenshot")))
            || on(
                "(?:open|go to|visit) (\\S+[./:]\\S+)", match -> open("url", bare(match.group(1))))
            || on(
                "click (?:on )?(?:the )?(.+?)(?: button| link)?",
                match -> add(inTab("interact").put("click", "text=" + bare(match.group(1)))))
            || on(
                "type (.+) into (?:the )?(.+?)(?: field)?",
                match ->
                    add(
                        inTab("interact")
                            .put("type", bare(match.group(1)))
                            .put("into", "text=" + bare(match.group(2)))))
            || on("press (\\S+)", match -> add(inTab("interact").put("keys", match.group(1))))
            || on(
                "wait for (.+)",
                match -> {
                  expect = bare(match.group(1));
                  add(inTab("interact").put("wait_for", expect));
                })
            || on(
                "(?:(?:check|verify) (?:that )?it (?:shows|says|prints)|expect) (.+)",
                match -> expect = bare(match.group(1)));
    if (!understood) {
      throw new Failure(
          ErrorCode.NOT_UNDERSTOOD,
          "With no model, "
              + Text.quote(said, 80)
              + " is not understood, so nothing was done. Known: open a terminal, open a terminal on the desktop, run COMMAND, open ADDRESS, click TEXT, type TEXT into FIELD, press KEY, wait for TEXT, expect TEXT, screenshot. For more, save a key with `sidedesk key`.");
    }
  }

  private boolean on(String form, Consumer<Matcher> then) {
    Matcher match = Pattern.compile("(?is)" + form).matcher(said);
    if (match.matches()) then.accept(match);
    return match.matches();
  }

  private static String bare(String text) {
    return text.strip().replaceFirst("^([\"'`])((?:(?!\\1).)*)\\1$", "$2");
  }

  private void add(ObjectNode action) {
    steps.add(new Plan.Planned(action, said));
  }

  /**
   * The groups are: whether a terminal is wanted, a tab that is open, an address and a password.
   */
  private void desktop(Matcher match) {
    if (match.group(2) == null) {
      ObjectNode open = Json.object().put("action", "open").put("kind", "desktop");
      if (match.group(3) == null) open.put("ack_hidden_workspace", true);
      else open.put("vnc", match.group(3));
      if (match.group(4) != null) {
        open.put("password", bare(match.group(4)));
        said = said.substring(0, match.start(4)) + "(password)";
      }
      add(open);
    }
    tab = requireNonNullElse(match.group(2), "$ref:" + steps.size() + ".tab");
    onDesktop = true;
    if (match.group(1) != null) add(inTab("interact").put("launch", Launch.ANY_TERMINAL));
  }

  private void open(String field, String value) {
    onDesktop = false;
    add(Json.object().put("action", "open").put(field, value));
    tab = "$ref:" + steps.size() + ".tab";
  }

  /** Plans a command. What a plain echo prints becomes the text to expect. */
  private void run(String command) {
    run(command, command.matches("echo [^$`;&|<>\\\\*-]+") ? bare(command.substring(5)) : "");
  }

  private void run(String command, String prints) {
    if (!prints.isEmpty()) expect = prints;
    if (onDesktop) {
      ObjectNode typing = inTab("interact").put("type", command + "\n");
      add(prints.isEmpty() ? typing : typing.put("wait_for", prints).put("timeout", 30));
      return;
    }
    if (tab.isEmpty()
        || !steps.reversed().stream()
            .map(Plan.Planned::action)
            .filter(action -> action.path("action").asText().equals("open"))
            .findFirst()
            .orElseThrow()
            .has("kind")) open("kind", "terminal");
    add(inTab("interact").put("run", command));
  }

  private ObjectNode inTab(String action) {
    if (tab.isEmpty())
      throw new Failure(
          ErrorCode.NOT_UNDERSTOOD,
          Text.quote(said, 80)
              + " needs a tab. Start with \"open a terminal\" or \"open ADDRESS\".");
    return Json.object().put("action", action).put("tab", tab);
  }
}
