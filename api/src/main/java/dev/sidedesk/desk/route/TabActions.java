package dev.sidedesk.desk.route;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.TabQueues;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import java.util.ArrayList;
import java.util.List;

/** The actions that list and close tabs. */
public final class TabActions {
  private TabActions() {}

  /** Binds a call to its tab. From here on the call ends if the tab closes. */
  static Tab use(Tab tab, Owner owner, Call call) {
    call.reply().fields().put("tab", tab.id());
    call.guard(() -> {
      if (tab.isClosed()) throw owner.tabList().missing(tab.id());
    });
    if (!call.caller().person()) {
      tab.noteAgentUse();
      owner.waker().worked(call.caller(), tab.id());
    }
    if (tab.agents().add(requireNonNullElse(call.caller().agent(), ""))) owner.save();
    return tab;
  }

  static void close(Owner owner, List<TabQueues.Ticket> turns, Call call) {
    // Another caller's long wait does not hold a close up; a caller's own earlier calls go first.
    if (!call.caller().person())
      turns.forEach(turn -> turn.await(call.deadline().inner(turn.followsOwnCall() ? 3 : 0.5)));
    call.deadline().check();
    List<Tab> tabs = turns.stream().map(turn -> owner.tabList().get(turn.tab())).toList();
    if (call.caller().person()) tabs.forEach(tab -> owner.personDid(tab, () -> "closed this tab"));
    closeAll(
        owner, tabs, call.caller().person() ? "the person closed it" : "an agent closed it", call);
  }

  public static void end(Owner owner, Call call) {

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
    call.reply().fields().set("tabs", Json.array(tabs, TabActions::describe));
    owner.tabList().closeAll(tabs, why);
    String ids = Text.join(", ", tabs, Tab::id);
    call.reply().say(tabs.isEmpty() ? "No tabs to close." : "Closed " + ids + ".");
  }

  static void list(Owner owner, Call call) {
    call.deadline().check();
    List<Tab> tabs = owner.tabs();
    call.reply().fields().set("tabs", Json.array(tabs, TabActions::describe));
    if (tabs.isEmpty()) call.reply().say("No tabs are open.");
    tabs.forEach(tab -> call.reply().say(line(tab)));
    try {
      owner.controls().allow(tabs.stream().map(Tab::id).toList(), false);
    } catch (Failure held) {
      call.reply().add(Reply.Section.DESK, held.getMessage());
    }
  }

  private static String line(Tab tab) {
    String line = tab.id() + " " + tab.kind().wire() + " " + Text.quote(tab.title(), 120);
    if (!tab.detail().equals(tab.title())) line += " " + Text.line(tab.detail(), 200);
    if (tab instanceof PageTab page && !page.session().isEmpty())
      line += " (session " + page.session() + ")";
    if (tab.exitCode().isPresent()) line += " (exited " + tab.exitCode().getAsInt() + ")";
    if (!tab.attention().isEmpty())
      line += " (attention: " + Text.quote(tab.attention(), 200) + ")";
    return line;
  }

  public static ObjectNode describe(Tab tab) {
    ObjectNode json =
        Json.object().put("tab", tab.id()).put("kind", tab.kind().wire()).put("title", tab.title());
    json.put(tab.kind() == Kind.BROWSER ? "url" : "command", tab.detail());
    tab.exitCode().ifPresent(code -> json.put("exit_code", code));
    if (tab instanceof PageTab page && !page.session().isEmpty())
      json.put("session", page.session());
    if (!tab.attention().isEmpty()) json.put("attention", tab.attention());
    if (tab instanceof TerminalTab terminal && terminal.occupant().port() > 0)
      json.put("port", terminal.occupant().port());
    return json;
  }
}
