package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.chromium.Chromiums;
import dev.sidedesk.client.Address;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.keeper.KeeperLink;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.page.Pages;
import dev.sidedesk.page.Pictures;
import dev.sidedesk.permission.Gate;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.permission.SavedCeiling;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Actions;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.store.Home;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.terminal.Terminals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one route. Every call passes: validate, the ceiling, take its turn, the person's control,
 * execute, news, redaction, journal, reply.
 */
public final class Desk {
  private static final Logger LOG = LoggerFactory.getLogger(Desk.class);

  private final Owners owners;
  private final Pages pages;
  private final Address address;
  private final Sandbox sandbox;
  private final TabActions tabActions;
  private final Map<Call, CompletableFuture<Answer>> underWay = new ConcurrentHashMap<>();
  private volatile Front front = Front.NONE;
  private volatile @Nullable Failure leaving;

  /** A call that has its place in line. */
  public record Pending(Call call, CompletableFuture<Answer> answer) {}

  public Desk(Map<String, String> env, SavedCeiling saved, PageEngine.Source webViews) {
    Home home = Home.of(env);
    address = Address.of(env);
    sandbox = new Sandbox(saved, env);
    owners = new Owners(home, env);
    Pictures pictures = new Pictures(home.screenshots());
    pages = new Pages(webViews, new Chromiums(sandbox, address), pictures, sandbox);
    KeeperLink keeper = new KeeperLink(address, env);
    Terminals terminals = new Terminals(address, keeper, sandbox);
    Desktops desktops = new Desktops(env, keeper, sandbox, pictures);
    tabActions = new TabActions(pages, terminals, desktops, this::front);
    owners.restore(pages, new TabRecovery(keeper, sandbox.ceiling(), terminals, desktops));
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public Owners owners() {
    return owners;
  }

  public Front front() {
    return front;
  }

  public void setFront(Front newFront) {
    front = newFront;
  }

  /**
   * Starts a call. Its place in its tab's queue is taken before this returns, so pipelined calls
   * keep their order.
   */
  public Pending submit(Caller caller, JsonNode request) {
    Owner owner = owners.get(caller.owner(), caller.root());
    Action action;
    try {
      action = Actions.parse(request);
      new Gate(sandbox.ceiling(), caller).check(action);
      if (action instanceof Action.Open open)
        open.each().stream()
            .map(Action.Open::password)
            .filter(Objects::nonNull)
            .forEach(owner::keepOffRecord);
    } catch (Failure failure) {
      return new Pending(
          new Call(caller), CompletableFuture.completedFuture(Answer.failed(failure)));
    }
    List<TabQueues.Ticket> turns;
    // Taken together, so that two calls on the same two tabs cannot each wait for the other.
    synchronized (owner.lanes()) {
      turns = tabsOf(action, owner).stream().map(tab -> owner.lanes().join(tab, caller)).toList();
    }
    return start(
        caller,
        owner,
        caller.person() ? PendingNotices.Share.NONE : PendingNotices.Share.ALL,
        caller.person() ? null : request,
        call -> {
          try {
            // The list and the comments stay open, so that the person can still be heard.
            boolean controlled =
                !caller.person()
                    && !(action instanceof Action.ListTabs || action instanceof Action.Comments);
            boolean harmless = Actions.onlyLooks(action) || action instanceof Action.Show;
            List<String> ids = turns.stream().map(TabQueues.Ticket::tab).toList();
            if (controlled) call.guard(() -> owner.controls().allow(ids, harmless));
            execute(action, owner, turns, call);
          } finally {
            turns.forEach(TabQueues.Ticket::leave);
          }
        });
  }

  private static List<String> tabsOf(Action action, Owner owner) {
    return switch (action) {
      case Action.Open open ->
          open.each().stream().map(one -> owner.nextId(one.tabKind())).toList();
      case Action.Interact interact -> List.of(interact.tab());
      case Action.Screenshot screenshot -> List.of(screenshot.tab());
      case Action.Close close -> close.ids();
      case Action.Show show -> List.of(show.tab());
      case Action.ListTabs _, Action.Resize _, Action.Comments _ -> List.of();
    };
  }

  private void execute(Action action, Owner owner, List<TabQueues.Ticket> turns, Call call) {
    switch (action) {
      case Action.Open open -> tabActions.open(open, owner, turns, call);
      case Action.Interact interact ->
          TabActions.interact(
              interact.step(), TabActions.reach(owner, turns.getFirst(), call), call);
      case Action.Screenshot screenshot ->
          TabActions.reach(owner, turns.getFirst(), call).screenshot(screenshot, call);
      case Action.Close _ -> TabActions.close(owner, turns, call);
      case Action.Show show -> PersonActions.show(show, owner, turns.getFirst(), front, call);
      case Action.ListTabs _ -> TabActions.list(owner, call);
      case Action.Resize resize -> PersonActions.resize(resize, front, call);
      case Action.Comments comments -> PersonActions.comments(comments, owner, call);
    }
  }

  /** The same call, whose reply also has its {@code request} as the journal keeps it. */
  public Pending echoing(Pending pending, JsonNode request) {
    Caller caller = pending.call().caller();
    OwnerRedaction discretion = owners.get(caller.owner(), caller.root()).discretion();
    return new Pending(
        pending.call(),
        pending
            .answer()
            .thenApply(answer ->
                new Answer(
                    answer.json().deepCopy().set("request", discretion.masked(request)),
                    answer.arrived())));
  }

  /** Closes the owner's tabs, or those of the caller's agent that no other agent uses. */
  public Pending end(Caller caller) {
    Owner owner = owners.get(caller.owner(), caller.root());
    // The end of an agent's work is no place for a comment: nobody would read it.
    return start(
        caller, owner, PendingNotices.Share.NONE, null, call -> TabActions.end(owner, call));
  }

  /** Gives the person's unread comments, and nothing when there are none. */
  public Pending said(Caller caller) {
    return start(
        caller,
        owners.get(caller.owner(), caller.root()),
        PendingNotices.Share.COMMENTS,
        null,
        _ -> {});
  }

  private Pending start(
      Caller caller,
      Owner owner,
      PendingNotices.Share share,
      @Nullable JsonNode journalled,
      Consumer<Call> work) {
    Call call = new Call(caller);
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    underWay.put(call, answer);
    Failure why = leaving;
    if (why != null) call.stop(why);
    Thread.startVirtualThread(() -> {
      try {
        owner.discretion().learn(caller.env());
        call.reply().redactWith(owner.discretion()::redact);
        attempt(call, () -> work.accept(call));
        Consumer<Boolean> arrived =
            owner.news().tell(call.reply(), leaving == null ? share : PendingNotices.Share.NONE);
        ObjectNode reply = call.reply().json();
        if (journalled != null) owner.discretion().record(journalled, reply);
        if (!answer.complete(new Answer(reply, arrived))) arrived.accept(false);
      } catch (RuntimeException | Error e) {
        answer.complete(Answer.failed(internal(e)));
      } finally {
        underWay.remove(call);
      }
    });
    return new Pending(call, answer);
  }

  /** Runs a part of a call, and puts its failure in the reply. */
  static void attempt(Call call, Runnable part) {
    try {
      part.run();
    } catch (Failure failure) {
      call.reply().fail(failure);
    } catch (RuntimeException | StackOverflowError e) {
      call.reply().fail(internal(e));
    }
  }

  private static Failure internal(Throwable e) {
    LOG.error("A call failed unexpectedly", e);
    return new Failure(
        ErrorCode.INTERNAL,
        "Sidedesk hit a fault of its own ("
            + Text.line(e.toString(), 200)
            + "). The call may have had part of its effect; look before repeating it. The details are in the desk's log, which `sidedesk serve status` names.");
  }

  /** Answers every call under way, and leaves the state for the desk that takes over. */
  public void handOver(String reason, Failure why) {
    owners.handOver(reason);
    pages.flush();
    failAll(why);
  }

  private void failAll(Failure why) {
    leaving = why;
    underWay.forEach((call, answer) -> {
      call.stop(why);
      answer.complete(Answer.failed(why));
    });
  }

  /** Ends every tab and the keeper. */
  public void stop() {
    failAll(new Failure(ErrorCode.STOPPING, "The desk was stopped, and its tabs with it."));
    owners.events().publish("daemon/stopping", null, Json.object());
    owners.forget();
    // The keeper knows nothing of containers and browsers.
    for (Owner owner : owners.all())
      owner.closeAll(
          owner.tabs().stream().filter(tab -> tab.kind() == Kind.DESKTOP).toList(),
          "the desk stopped");
    KeeperLink.stop(address);
    for (Owner owner : owners.all()) {
      try {
        owner.comments().forgetTabs();
      } catch (Failure notSaved) {
        LOG.warn("Comments keep their tabs' ids: {}", notSaved.getMessage());
      }
    }
    pages.flush();
  }
}
