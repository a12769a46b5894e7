package dev.sidedesk.desk.route;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.TabQueues;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.Pages;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.Terminals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The {@code open} action. */
public record TabOpener(
    Pages pages, Terminals terminals, Desktops desktops, Supplier<DeskWindow> window) {

  void open(OpenRequest open, Owner owner, List<TabQueues.Ticket> tickets, Call call) {
    List<OpenRequest> each = open.each();
    boolean listed = !open.tabs().isEmpty();
    List<Call> parts = each.stream().map(_ -> listed ? call.part() : call).toList();
    try {
      call.deadline().check();
      owner.tabList().checkRoom(each.size());
      if (!call.caller().person()) owner.setRoot(call.caller().root());
      for (int i = 0; i < each.size(); i++) {
        int at = i;
        parts.get(i).attempt(() -> openOne(each.get(at), owner, tickets.get(at), parts.get(at)));
      }
    } finally {
      for (int i = each.size() - 1; i >= 0; i--) {
        if (!parts.get(i).reply().fields().has("tab"))
          owner.tabList().takeBack(each.get(i).tabKind(), tickets.get(i).tab());
      }
    }
    if (listed) gather(parts, owner, call.reply());
  }

  private static void gather(List<Call> parts, Owner owner, Reply reply) {
    ArrayNode opened = reply.fields().putArray("tabs");
    for (int i = 0; i < parts.size(); i++) {
      Reply part = parts.get(i).reply();
      Failure failure = part.failure();
      if (failure != null && reply.failure() != null)
        reply.say("Tab " + (i + 1) + " failed too: " + failure.getMessage());
      if (failure != null) reply.fail(failure.within("Tab " + (i + 1) + " of " + parts.size()));
      reply.include(part);
      owner
          .find(part.tab())
          .ifPresent(tab -> opened.add(TabActions.describe(tab).<ObjectNode>setAll(part.fields())));
    }
  }

  private void openOne(OpenRequest open, Owner owner, TabQueues.Ticket ticket, Call call) {
    Admission.IN_ORDER.await(ticket, call);
    call.deadline().check();
    Tab tab =
        switch (open.tabKind()) {
          case BROWSER -> pages.open(ticket.tab(), owner, open, call);
          case TERMINAL -> terminals.open(ticket.tab(), owner, open, call);
          case DESKTOP -> desktops.open(ticket.tab(), owner, open, call);
        };
    try {
      owner.tabList().add(tab);
    } catch (Failure full) {
      tab.close();
      throw full;
    }
    owner.saveNow();
    if (call.caller().person()) owner.personDid(tab, () -> "opened this tab");
    if (open.profileFrom() != null && tab instanceof PageTab page)
      useProfile(
          page, open.profileFrom(), new StepContext(tab, open.interaction().own(), call), owner);
    new StepRunner(owner, TabActions.use(tab, owner, call), open.interaction(), call).run();
    if (tab instanceof PageTab page && page.hasNothingToShow(call)) {
      owner.close(tab, "it never loaded");
      call.reply().fields().remove("tab");
    }
  }

  private void useProfile(PageTab page, String given, StepContext context, Owner owner) {
    try {
      Path profile = context.caller().resolve(given).toRealPath();
      PersonActions.approve(
          page,
          "An agent asks to browse with a copy of the Chrome profile "
              + profile
              + ". It could act on every site that is signed in there.",
          owner,
          window.get(),
          context.allowByDefault(StepSettings.LONG_SECONDS),
          context.call());
      page.useProfile(profile);
    } catch (IOException | Failure e) {
      owner.close(page, "its profile was not approved");
      throw e instanceof Failure refused
          ? refused
          : new Failure(ErrorCode.NO_FOLDER, "The profile cannot be read: " + e);
    }
  }
}
