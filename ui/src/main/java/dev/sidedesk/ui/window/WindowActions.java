package dev.sidedesk.ui.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.desk.Control;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Wording;
import java.util.List;
import java.util.function.Consumer;

/** What the window asks of the desk for the person. Nothing here waits on the FX thread. */
record WindowActions(Desk desk, Sheets sheets) {
  Owner ownerOf(Tab tab) {
    return desk.owners().get(tab.project().name(), tab.project().root());
  }

  /** Sends a call as the person, and hands its reply to the FX thread. */
  void submit(Owner owner, ObjectNode request, Consumer<JsonNode> then) {
    var _ =
        desk.submit(owner.person(), request)
            .answer()
            .thenAccept(answer -> Fx.later(() -> then.accept(answer.json())));
  }

  /** Opens a tab, or shows why not. */
  void open(Owner owner, ObjectNode fields, Consumer<Tab> then) {
    submit(
        owner,
        fields.put("action", "open"),
        reply ->
            owner
                .find(reply.path("tab").asText())
                .ifPresentOrElse(then, () -> warn(reply.at("/error/message").asText())));
  }

  void close(Tab tab) {
    confirm(
        tab instanceof TerminalTab terminal && terminal.hasRunningProgram(),
        "Close this terminal?",
        tab.title() + " is still running, and will be ended.",
        "Close",
        () -> close(ownerOf(tab), List.of(tab)));
  }

  private void close(Owner owner, List<Tab> tabs) {
    if (tabs.isEmpty()) return;
    submit(
        owner,
        Json.object()
            .put("action", "close")
            .set("tabs", Json.array(tabs.stream().map(Tab::id).toList())),
        reply -> {
          if (reply.at("/error/code").asText().equals(ErrorCode.NOT_CLOSED.wire()))
            warn(reply.at("/error/message").asText());
        });
  }

  void closeProject(Owner owner) {
    confirm(
        !owner.tabs().isEmpty(),
        "Close " + owner.label() + "?",
        "Its tabs close and their programs end. Its comments are kept.",
        "Close",
        () -> {
          owner.view().setKept(false);
          close(owner, owner.tabs());
        });
  }

  void rename(Tab tab) {
    sheets.ask(
        "Rename this tab",
        "",
        tab.title(),
        "Rename",
        true,
        name -> {
          if (name != null) tab.rename(name);
        });
  }

  void control(Owner owner, Control control) {
    confirm(
        control == Control.STOPPED,
        "Stop " + owner.label() + "?",
        "Its tabs close and their programs end. Agents are refused until you resume it.",
        "Stop",
        () -> inBackground(() -> owner.setControl(control)));
  }

  void quit(Runnable quit) {
    List<String> running =
        desk.owners().all().stream()
            .flatMap(owner -> owner.tabs().stream())
            .filter(tab -> tab instanceof TerminalTab terminal && terminal.hasRunningProgram())
            .map(Tab::title)
            .toList();
    confirm(
        !running.isEmpty(),
        "Quit Sidedesk?",
        "This ends "
            + Text.count(running.size(), "running program")
            + ": "
            + String.join(", ", running)
            + ". Your projects and tabs come back next time.",
        "Quit",
        quit);
  }

  /** Runs work that may wait, and shows the person its failure. */
  void inBackground(Runnable work) {
    Thread.startVirtualThread(() -> {
      try {
        work.run();
      } catch (Failure failure) {
        Fx.later(() -> warn(failure.getMessage()));
      }
    });
  }

  void confirm(boolean needed, String title, String words, String yes, Runnable action) {
    if (!needed) action.run();
    else
      sheets.ask(
          title,
          words,
          null,
          yes,
          true,
          answer -> {
            if (answer != null) action.run();
          });
  }

  void warn(String words) {
    sheets.ask("That did not work", Wording.forPerson(words), null, "OK", false, _ -> {});
  }
}
