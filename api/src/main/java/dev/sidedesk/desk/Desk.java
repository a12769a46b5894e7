package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.chromium.Chromiums;
import dev.sidedesk.client.Address;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.keeper.KeeperLink;
import dev.sidedesk.operation.NewTab;
import dev.sidedesk.operation.Request;
import dev.sidedesk.page.PageEngine;
import dev.sidedesk.page.Pages;
import dev.sidedesk.page.Pictures;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.permission.SavedCeiling;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.OutputFilter;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.store.Home;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.Terminals;
import dev.sidedesk.wake.HookFiles;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one route. Every call passes: parsing, the ceiling, its tab's queue, the person's control,
 * its steps, pending notices, the output filter and the journal.
 */
public final class Desk {
  private static final Logger LOG = LoggerFactory.getLogger(Desk.class);

  private static final Pattern PASSWORD_IN_ADDRESS = Pattern.compile("\\s*\\w+://[^/:]*:([^/]+)@");

  private final Owners owners;
  private final Pages pages;
  private final Address address;
  private final Sandbox sandbox;
  private final Dispatcher dispatcher;
  private final KeeperLink keeper;
  private final MemoryWatch memory;
  private final Map<Call, CompletableFuture<Answer>> underWay = new ConcurrentHashMap<>();
  private volatile Front front = Front.NONE;
  private volatile @Nullable Failure leaving;

  /** A call that has its place in line. */
  public record Pending(Call call, CompletableFuture<Answer> answer) {}

  public Desk(Map<String, String> env, SavedCeiling saved, PageEngine.Source webViews) {
    Home home = Home.of(env);
    address = Address.of(env);
    sandbox = new Sandbox(saved, env);

    Pictures pictures = new Pictures(home.screenshots());
    pages = new Pages(webViews, new Chromiums(sandbox, address), pictures, sandbox);
    owners = new Owners(home, env, this::submit, pages::forget, saved.ceiling().restricts());
    Thread.startVirtualThread(() -> new HookFiles(address).flagSaved(home));
    keeper = new KeeperLink(address, env);
    Terminals terminals = new Terminals(address, keeper, sandbox);
    Desktops desktops = new Desktops(env, keeper, sandbox, pictures);
    dispatcher =
        new Dispatcher(
            new TabOpener(pages, terminals, desktops, this::front), sandbox, this::front);
    owners.restore(
        pages,
        new TabRecovery(keeper, sandbox.ceiling(), terminals, desktops, owners.notices()::add));
    memory = new MemoryWatch(owners);
  }

  /** What the person should know of the memory that pages hold; empty while that is ordinary. */
  @Internal
  public String memoryWarning() {
    return memory.warning();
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

  /** What everything that leaves the desk goes through. */
  @Internal
  public OutputFilter outputFilter() {
    return owners.secrets().filter();
  }

  /** Has the output filter mask the secrets of a caller, who may keep them in another folder. */
  @Internal
  public void learnSecrets(Map<String, String> callersEnv) {
    owners.secrets().learn(callersEnv);
  }

  /**
   * Starts a call. Its place in its tab's queue is taken before this returns, so pipelined calls
   * keep their order.
   */
  public Pending submit(Caller caller, JsonNode json) {
    Request request;
    try {
      request = dispatcher.parse(caller, json);
    } catch (Failure failure) {
      return refuse(caller, failure);
    }
    Owner owner = owners.acquire(caller);
    if (!caller.person()) owner.waker().worked(caller, "");
    if (request instanceof Request.Open open)
      open.tabs().stream()
          .map(NewTab::password)
          .filter(Objects::nonNull)
          .forEach(owner::keepOffRecord);
    passwordsInAddresses(json).forEach(owner::keepOffRecord);
    return start(
        caller,
        owner,
        caller.person() ? PendingNotices.Share.NONE : PendingNotices.Share.ALL,
        caller.person() ? null : json,
        dispatcher.enqueue(request, owner, caller));
  }

  /** Answers a call that cannot start. */
  @Internal
  public Pending refuse(Caller caller, Failure why) {
    Reply reply = Reply.failed(why);
    reply.redactWith(owners.secrets().learn(caller.env()));
    return new Pending(
        new Call(caller), CompletableFuture.completedFuture(Answer.of(reply.json())));
  }

  private static Stream<String> passwordsInAddresses(JsonNode request) {
    return request.findValuesAsText("url").stream()
        .map(PASSWORD_IN_ADDRESS::matcher)
        .filter(Matcher::lookingAt)
        .map(found -> found.group(1));
  }

  /** The same call, whose reply also has its {@code request} as the journal keeps it. */
  public Pending echoing(Pending pending, JsonNode request) {
    Caller caller = pending.call().caller();
    OwnerRedaction redaction = owners.get(caller.owner(), caller.root()).redaction();
    return new Pending(
        pending.call(),
        pending
            .answer()
            .thenApply(answer ->
                new Answer(
                    answer
                        .json()
                        .deepCopy()
                        .set("request", redaction.masked(request, pending.call())),
                    answer.arrived())));
  }

  /** Closes the owner's tabs, or those of the caller's agent that no other agent uses. */
  public Pending end(Caller caller) {
    Owner owner = owners.acquire(caller);
    // The end of an agent's work is no place for a comment: nobody would read it.
    return start(
        caller, owner, PendingNotices.Share.NONE, null, call -> TabActions.end(owner, call));
  }

  /** Gives the person's unread comments, and nothing when there are none. */
  public Pending said(Caller caller) {
    return start(caller, owners.acquire(caller), PendingNotices.Share.COMMENTS, null, _ -> {});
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
        call.reply().redactWith(owners.secrets().learn(caller.env()));
        attempt(call, () -> work.accept(call));
        memory.afterCall();
        Consumer<Boolean> arrived =
            owner.notices().tell(call.reply(), leaving == null ? share : PendingNotices.Share.NONE);
        ObjectNode reply = call.reply().json();
        if (journalled != null) owner.redaction().record(journalled, reply, call);
        if (!answer.complete(new Answer(reply, arrived))) arrived.accept(false);
      } catch (RuntimeException | Error e) {
        answer.complete(refuse(caller, internal(e)).answer().join());
      } finally {
        underWay.remove(call);
        owners.release(owner);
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

  /**
   * Ends every program and the keeper, and leaves the projects and their tabs for the next desk.
   */
  @Internal
  public void quit() {
    failAll(
        new Failure(
            ErrorCode.STOPPING,
            "The person quit Sidedesk, which ended its programs. The tabs return with the next call."));
    owners.events().publish("daemon/stopping", null, Json.object());
    closeDesktops();
    owners.all().stream()
        .flatMap(owner -> owner.tabs().stream())
        .forEach(tab -> {
          if (tab instanceof TerminalTab terminal) terminal.occupantNow();
        });
    owners.handOver(Owners.QUIT);
    keeper.awaitRenewal();
    KeeperLink.stop(address);
    pages.flush();
  }

  /** The keeper knows nothing of containers. */
  private void closeDesktops() {
    for (Owner owner : owners.all()) {
      try {
        owner.closeAll(
            owner.tabs().stream().filter(tab -> tab.kind() == Kind.DESKTOP).toList(),
            "the desk stopped");
      } catch (Failure notClosed) {
        LOG.warn(notClosed.getMessage());
      }
    }
  }

  /** Ends every tab and the keeper. */
  public void stop() {
    failAll(new Failure(ErrorCode.STOPPING, "The desk was stopped, and its tabs with it."));
    owners.events().publish("daemon/stopping", null, Json.object());
    // The desk is ending and nobody is left to tell, so the log gets what goes wrong.
    try {
      owners.forget();
    } catch (IOException e) {
      LOG.warn("Some owners' ids will not start again", e);
    }
    closeDesktops();
    keeper.awaitRenewal();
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
