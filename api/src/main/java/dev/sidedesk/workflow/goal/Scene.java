package dev.sidedesk.workflow.goal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Input;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Scroll;
import dev.sidedesk.call.operation.Select;
import dev.sidedesk.call.operation.Type;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.Survey;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.screen.Emulator;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A tab as the model is shown it, with every move that it offers, allowed or not.
 *
 * @param general the moves that need no target
 */
record Scene(String place, String content, List<Move> moves, List<Move> general) {
  private static final Pattern AGREES =
      Pattern.compile(
          "(?iU)^\\W*(ok(ay)?|y|yes|confirm|continue|proceed|submit|sure|agree|accept|finish|complete|ja|oui|s[iíì]|sim|tak|да|weiter|bestätigen|confirmer|continuer|confirmar|continuar|aceptar|conferma|bevestig\\w*)\\b.*");
  private static final Pattern DECLINES =
      Pattern.compile(
          "(?iU)^\\W*(n|no|cancel|close|back|keep|nein|non|não|nee|nie|нет|abbrechen|annuler|cancelar|annulla|annuleren)\\b.*");

  static Scene of(Tab tab, Map<String, String> values, Caller caller) {
    return tab instanceof PageTab page
        ? ofPage(page, page.survey(caller), values)
        : ofTerminal((TerminalTab) tab, values);
  }

  private static Scene ofPage(PageTab page, Survey survey, Map<String, String> values) {
    List<Move> moves = new ArrayList<>();
    for (JsonNode control : survey.controls()) {
      String ref = control.path("ref").asText();
      String named =
          Text.cut(control.path("meaning").asText(), 80)
              + (control.path("context").asText().isEmpty()
                  ? ""
                  : " beside " + Text.quote(control.get("context").asText(), 30));
      switch (control.path("kind").asText()) {
        case "field" -> {
          values.forEach((name, value) ->
              moves.add(
                  Move.plain(
                      "type " + name + " " + ref,
                      "Type the value " + Text.quote(name, 40) + " into " + named,
                      new Type(value, ref, false))));
          if (control.path("filled").asBoolean()) {
            Set<Risk> risks = ofForm(control);
            if (!control.has("form")) risks.addAll(Risk.in(control.path("dialog").asText()));
            moves.add(
                new Move(
                    "enter " + ref,
                    "Press Enter in " + named,
                    List.of(new Type("", ref, true), Move.press("Enter")),
                    risks,
                    true));
          }
        }
        case "select" -> {
          List<String> options = Json.texts(control.path("options"));
          for (int i = 0; i < options.size(); i++) {
            moves.add(
                new Move(
                    "choose " + i + " " + ref,
                    "Choose " + Text.quote(options.get(i), 40) + " in " + named,
                    List.of(new Select(List.of(options.get(i)), ref)),
                    Risk.in(options.get(i)),
                    false));
          }
        }
        default ->
            moves.add(
                new Move(
                    "click " + ref,
                    "Click " + named,
                    List.of(new Click(ref, null, null, List.of(), null)),
                    ofClick(control),
                    control.path("submits").asBoolean()));
      }
    }
    values.forEach((name, value) -> {
      if (value.matches("(https?://|localhost[:/])\\S+"))
        moves.add(
            Move.plain(
                "open " + name, "Open the address " + Text.quote(name, 40), new Navigate(value)));
    });
    return new Scene(
        page.title() + " " + page.detail(),
        survey.outline(),
        moves,
        List.of(
            Move.plain("scroll down", "Scroll down", new Scroll("down")),
            Move.plain("wait", "Wait for the page"),
            Move.plain("scroll up", "Scroll up", new Scroll("up")),
            Move.plain("back", "Go back", new Go("back")),
            Move.plain("press Escape", "Press Escape", Move.press("Escape")),
            Move.plain("press Tab", "Press Tab", Move.press("Tab")),
            // Loading the answer to a form again would send the form again.
            new Move(
                "reload",
                "Reload the page",
                List.of(Go.RELOAD),
                survey.answersForm() ? EnumSet.allOf(Risk.class) : Set.of(),
                survey.answersForm())));
  }

  /** What sending a control's form may do, by its address, its buttons and its card fields. */
  private static Set<Risk> ofForm(JsonNode control) {
    Set<Risk> risks = Risk.in(control.path("form").asText());
    if (control.path("card").asBoolean()) risks.add(Risk.SPEND);
    return risks;
  }

  private static Set<Risk> ofClick(JsonNode control) {
    String name = control.path("name").asText();
    Set<Risk> risks = Risk.in(name);
    risks.addAll(Risk.in(control.path("text").asText()));
    if (control.path("ticks").asBoolean()) return Set.of();
    boolean wordless = !name.matches("(?sU).*\\p{L}{2}.*");
    if (wordless || AGREES.matcher(name).matches())
      risks.addAll(Risk.in(control.path("hints").asText()));
    // A bare icon or a cross in a row is most often its delete button.
    if (name.matches("[×✕✖✗xX❌]?")
        && !control.path("context").asText().isEmpty()
        && control.path("meaning").asText().startsWith("button")) risks.add(Risk.REMOVE);
    if (control.path("submits").asBoolean()) risks.addAll(ofForm(control));
    if (!DECLINES.matcher(name).matches()
        && control.path("meaning").asText().startsWith("button")) {
      risks.addAll(Risk.in(control.path("dialog").asText()));
      if (control.path("card").asBoolean()
          || (AGREES.matcher(name).matches()
              && Risk.in(control.path("near").asText()).contains(Risk.SPEND)))
        risks.add(Risk.SPEND);
      if (AGREES.matcher(name).matches()) risks.addAll(Risk.in(control.path("near").asText()));
    }
    return risks;
  }

  private static Scene ofTerminal(TerminalTab terminal, Map<String, String> values) {
    String screen = terminal.session().locked(Emulator::frame).text();
    List<String> lines = screen.lines().toList();
    String last = String.join(" ", lines.subList(Math.max(0, lines.size() - 3), lines.size()));
    // An answer is as risky as the question on the screen.
    Set<Risk> risks = last.matches("(?is).*(\\?|y/n|yes/no|confirm).*") ? Risk.in(last) : Set.of();
    List<Move> moves = new ArrayList<>();
    values.forEach((name, value) ->
        moves.add(
            new Move(
                "enter " + name,
                "Type the value " + Text.quote(name, 40) + " and press Enter",
                List.of(new Input(value + "\n")),
                DECLINES.matcher(value).matches() ? Set.of() : risks,
                true)));
    moves.add(new Move("press Enter", "Press Enter", List.of(Move.press("Enter")), risks, true));
    List<Move> general = new ArrayList<>(List.of(Move.plain("wait", "Wait for the program")));
    // At a shell's prompt the arrows would bring back commands that are not among the values.
    Stream.of("ArrowDown", "ArrowUp", "Space", "Tab", "Escape", "Ctrl+C")
        .filter(_ -> terminal.hasRunningProgram())
        .forEach(key -> general.add(Move.plain("press " + key, "Press " + key, Move.press(key))));
    return new Scene(
        terminal.title(),
        screen,
        terminal.exitCode().isPresent() ? List.of() : moves,
        terminal.exitCode().isPresent() ? List.of() : general);
  }
}
