package dev.sidedesk.desk;

import static dev.sidedesk.protocol.Kind.BROWSER;
import static dev.sidedesk.protocol.Kind.DESKTOP;
import static dev.sidedesk.protocol.Kind.TERMINAL;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.goal.Goal;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.Pages;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Actions;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Activity;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.Terminals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The actions that open, drive, list and close tabs. */
final class TabActions {

  private final Pages pages;
  private final Terminals terminals;

  private final Desktops desktops;
  private final Supplier<Front> front;

  TabActions(Pages pages, Terminals terminals, Desktops desktops, Supplier<Front> front) {
    this.desktops = desktops;
    this.front = front;
    this.pages = pages;
    this.terminals = terminals;
  }

  /**
   * Waits for the call's turn and returns its tab. From here on the call ends if the tab closes.
   */
  static Tab reach(Owner owner, TabQueues.Ticket turn, Call call) {
    turn.await(call, Deadline.never());
    call.check();
    return use(owner.tab(turn.tab()), owner, call);
  }

  private static Tab use(Tab tab, Owner owner, Call call) {
    call.reply().fields().put("tab", tab.id());
    call.guard(() -> {
      if (tab.isClosed()) throw owner.missing(tab.id());
    });
    if (tab.agents().add(requireNonNullElse(call.caller().agent(), ""))) owner.save();
    return tab;
  }

  void open(Action.Open open, Owner owner, List<TabQueues.Ticket> turns, Call call) {
    List<Action.Open> each = open.each();
    List<Call> parts = each.stream().map(_ -> open.tabs().isEmpty() ? call : call.part()).toList();
    try {
      call.check();
      owner.checkRoom(each.size());
      if (!call.caller().person()) owner.setRoot(call.caller().root());
      for (int i = 0; i < each.size(); i++) {
        int at = i;
        Desk.attempt(
            parts.get(i), () -> openOne(each.get(at), owner, turns.get(at), parts.get(at)));
      }
    } finally {
      for (int i = each.size() - 1; i >= 0; i--) {
        if (!parts.get(i).reply().fields().has("tab"))
          owner.takeBack(each.get(i).tabKind(), turns.get(i).tab());
      }
    }
    if (open.tabs().isEmpty()) return;
    ArrayNode opened = call.reply().fields().putArray("tabs");
    for (int i = 0; i < parts.size(); i++) {
      Reply part = parts.get(i).reply();
      Failure failure = part.failure();
      if (failure != null && call.reply().failure() != null)
        call.reply().say("Tab " + (i + 1) + " failed too: " + failure.getMessage());
      if (failure != null)
        call.reply().fail(failure.within("Tab " + (i + 1) + " of " + parts.size()));
      call.reply().include(part);
      owner
          .find(part.fields().path("tab").asText())
          .ifPresent(tab -> opened.add(describe(tab).<ObjectNode>setAll(part.fields())));
    }
  }

  private void openOne(Action.Open open, Owner owner, TabQueues.Ticket turn, Call call) {
    turn.await(call, Deadline.never());
    call.check();
    call.setWhole(open.step());
    Tab tab =
        switch (open.tabKind()) {
          case BROWSER -> pages.open(turn.tab(), owner, open, call);
          case TERMINAL -> terminals.open(turn.tab(), owner, open, call);
          case DESKTOP -> desktops.open(turn.tab(), owner, open, call);
        };
    try {
      owner.add(tab);
    } catch (Failure full) {
      tab.close();
      throw full;
    }
    owner.saveNow();
    if (call.caller().person()) owner.personDid(tab, () -> "opened this tab");
    if (open.profileFrom() != null && tab instanceof PageTab page) {
      try {
        Path profile = call.caller().resolve(open.profileFrom()).toRealPath();
        PersonActions.approve(
            tab,
            "An agent asks to browse with a copy of the Chrome profile "
                + profile
                + ". It could act on every site that is signed in there.",
            owner,
            front.get(),
            call);
        page.useProfile(profile);
      } catch (IOException | Failure e) {
        owner.close(tab, "its profile was not approved");
        throw e instanceof Failure refused
            ? refused
            : new Failure(ErrorCode.NO_FOLDER, "The profile cannot be read: " + e);
      }
    }
    interact(open.step(), use(tab, owner, call), call);
    if (tab instanceof PageTab page && page.hasNothingToShow(call)) {
      owner.close(tab, "it never loaded");
      call.reply().fields().remove("tab");
    }
  }

  static void interact(Step step, Tab tab, Call call) {
    Actions.checkKind(step, tab.kind());
    call.setWhole(step);
    tab.countCall(1);
    try {
      Desk.attempt(
          call,
          () -> {
            tab.begin(call);
            if (step.doesSomething() || step.steps().isEmpty()) perform(step, tab, call);
            performSteps(step.steps(), tab, call);
          });
      Failure failure = call.reply().failure();
      if (failure != null && !call.caller().person()) {
        tab.project()
            .log(
                new Activity(
                    Instant.now(),
                    tab.id(),
                    Attempts.describe(step),
                    Text.line(failure.getMessage(), 300),
                    null));
      }
      boolean mayLook =
          failure == null
              || !failure.is(
                  ErrorCode.PAUSED, ErrorCode.STOPPED, ErrorCode.CANCELLED, ErrorCode.STOPPING);
      if (!tab.isClosed() && mayLook && !call.caller().person()) tab.finish(call);
    } finally {
      tab.countCall(-1);
    }
  }

  /**
   * A goal comes after the step's own actions and before its waits, which so can check the model's
   * word.
   */
  private static void perform(Step step, Tab tab, Call call) {
    if (step.goal() == null) {
      tab.perform(step, call);
      return;
    }
    tab.perform(step.only(false), call);
    new Goal(
            step.goal(),
            step.values(),
            tab,
            new GoalRoute((Owner) tab.project(), tab, step.goal(), call),
            call)
        .pursue(call.deadline(step, Call.LONG_SECONDS));
    tab.perform(step.only(true), call);
  }

  private static void performSteps(List<Step> steps, Tab tab, Call call) {
    for (int i = 0; i < steps.size(); i++) {
      try {
        call.check();
        perform(steps.get(i), tab, call);
      } catch (Failure failure) {
        int left = steps.size() - i - 1;
        call.reply().fields().put("failed_step", i + 1);
        throw failure.within(
            "Step "
                + (i + 1)
                + " of "
                + steps.size()
                + " failed"
                + (left == 0 ? "" : ", so " + Text.count(left, "later step") + " did not run"));
      }
    }
  }

  static void close(Owner owner, List<TabQueues.Ticket> turns, Call call) {
    // Another caller's long wait does not hold a close up; a caller's own earlier calls go first.
    turns.forEach(turn ->
        turn.await(call, Deadline.in(turn.followsOwnCall() && !call.caller().person() ? 3 : 0.5)));
    call.check();
    List<Tab> tabs = turns.stream().map(turn -> owner.tab(turn.tab())).toList();
    if (call.caller().person()) tabs.forEach(tab -> owner.personDid(tab, () -> "closed this tab"));
    closeAll(
        owner, tabs, call.caller().person() ? "the person closed it" : "an agent closed it", call);
  }

  static void end(Owner owner, Call call) {

    if (!owner.tabs().isEmpty()) owner.controls().allow(List.of(), false);
    String agent = call.caller().agent();
    List<Tab> tabs = new ArrayList<>();
    for (Tab tab : owner.tabs()) {
      if (owner.control(tab) != Control.OPEN)
        call.reply().say(tab.id() + " stays open: the person holds it.");
      else if (agent == null
          || (tab.agents().remove(agent) && tab.agents().stream().allMatch(TabActions::hasDied)))
        tabs.add(tab);
    }
    owner.save();
    closeAll(owner, tabs, "its agent ended", call);
  }

  /**
   * Whether an agent that is named after its host's process, as the plugin's are, went without
   * ending.
   */
  private static boolean hasDied(String agent) {
    return agent.matches("host-\\d{1,9}")
        && ProcessHandle.of(Long.parseLong(agent.substring(5))).isEmpty();
  }

  private static void closeAll(Owner owner, List<Tab> tabs, String why, Call call) {
    call.reply().fields().putArray("tabs").addAll(tabs.stream().map(TabActions::describe).toList());
    owner.closeAll(tabs, why);
    call.reply()
        .say(
            tabs.isEmpty()
                ? "No tabs to close."
                : "Closed " + String.join(", ", tabs.stream().map(Tab::id).toList()) + ".");
  }

  static void list(Owner owner, Call call) {
    call.check();
    List<Tab> tabs = owner.tabs();
    call.reply().fields().putArray("tabs").addAll(tabs.stream().map(TabActions::describe).toList());
    if (tabs.isEmpty()) call.reply().say("No tabs are open.");
    for (Tab tab : tabs) {
      String detail = tab.detail().equals(tab.title()) ? "" : " " + Text.line(tab.detail(), 200);
      call.reply()
          .say(
              tab.id()
                  + " "
                  + tab.kind().wire()
                  + " "
                  + Text.quote(tab.title(), 120)
                  + detail
                  + (tab.exitCode().isPresent()
                      ? " (exited " + tab.exitCode().getAsInt() + ")"
                      : ""));
    }
    try {
      owner.controls().allow(tabs.stream().map(Tab::id).toList(), false);
    } catch (Failure held) {
      call.reply().add(Reply.Section.DESK, held.getMessage());
    }
  }

  static ObjectNode describe(Tab tab) {
    ObjectNode json =
        Json.object().put("tab", tab.id()).put("kind", tab.kind().wire()).put("title", tab.title());
    json.put(tab.kind() == Kind.BROWSER ? "url" : "command", tab.detail());
    tab.exitCode().ifPresent(code -> json.put("exit_code", code));
    return json;
  }
}
