package dev.sidedesk.desk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.FlowRequest;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.OutputFilter;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.Request;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.client.Address;
import dev.sidedesk.desk.owner.MemoryWatch;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.OwnerRedaction;
import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.desk.owner.PendingNotices;
import dev.sidedesk.desk.owner.TabRecovery;
import dev.sidedesk.desk.route.CallActivity;
import dev.sidedesk.desk.route.DeskWindow;
import dev.sidedesk.desk.route.Dispatcher;
import dev.sidedesk.desk.route.TabActions;
import dev.sidedesk.desk.route.TabOpener;
import dev.sidedesk.desktop.Desktops;
import dev.sidedesk.page.Pages;
import dev.sidedesk.page.chromium.Chromiums;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.security.permission.SavedCeiling;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.PendingCall;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.Terminals;
import dev.sidedesk.terminal.keeper.KeeperLink;
import dev.sidedesk.terminal.probe.Probes;
import dev.sidedesk.workflow.verify.Review;
import dev.sidedesk.workflow.wake.HookFiles;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
  private final Map<Call, CompletableFuture<FinishedReply>> underWay = new ConcurrentHashMap<>();
  private volatile @Nullable DeskWindow window;

  /** Why calls fail, by their owner's name, once the desk is ending. */
  private volatile @Nullable Function<String, Failure> leaving;

  public Desk(Map<String, String> env, SavedCeiling saved, PageEngine.Provider webViews) {
    Home home = Home.of(env);
    address = Address.of(env);
    sandbox = new Sandbox(saved, env);

    Pictures pictures = new Pictures(home.screenshots());
    Probes probes = new Probes(address);
    pages = new Pages(webViews, new Chromiums(sandbox, address), pictures, sandbox, probes);
    owners =
        new Owners(
            home,
            env,
            (person, request) -> enqueue(person, request, null),
            pages::forget,
            saved.ceiling().restricts());
    Thread.startVirtualThread(() -> new HookFiles(address).flagSaved(home));
    keeper = new KeeperLink(address, env);
    Terminals terminals = new Terminals(address, keeper, sandbox, probes);
    Desktops desktops = new Desktops(env, keeper, sandbox, pictures);
    dispatcher =
        new Dispatcher(
            new TabOpener(pages, terminals, desktops, this::window), sandbox, this::window);
    owners.restore(
        pages,
        new TabRecovery(keeper, sandbox.ceiling(), terminals, desktops, owners.notices()::add));
    memory = new MemoryWatch(owners);
  }

  /** What the person should know of the memory that pages hold; empty while that is ordinary. */
  public String memoryWarning() {
    return memory.warning();
  }

  /** What has changed in a project since the person last reviewed it. It waits. */
  public Review reviewOf(Owner owner) {
    return Review.of(pages.project(owner));
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  public Owners owners() {
    return owners;
  }

  public boolean hasWindow() {
    return window != null;
  }

  /** The window. It throws if the desk has none. */
  public DeskWindow window() {
    if (window instanceof DeskWindow opened) return opened;
    throw new Failure(
        ErrorCode.NO_WINDOW,
        "The desk has no window, so the person sees nothing. They can run `sidedesk` on their desktop to get one; the tabs stay.");
  }

  public void setWindow(DeskWindow opened) {
    window = opened;
  }

  /** What everything that leaves the desk goes through. */
  public OutputFilter outputFilter() {
    return owners.secrets().filter();
  }

  /** Parses an agent's call and starts it. */
  public PendingCall submit(Caller caller, JsonNode json) {
    return submit(caller, json, (_, start) -> start.get());
  }

  /** Parses an agent's call, and lets {@code guard} decide whether it starts. */
  public PendingCall submit(
      Caller caller, JsonNode json, BiFunction<Request, Supplier<PendingCall>, PendingCall> guard) {
    Request request;
    try {
      request = Request.parse(json);
    } catch (Failure malformed) {
      noteRefusal(caller, null, "It was not understood, so nothing was done.");
      return refuse(caller, malformed);
    }
    return guard.apply(request, () -> enqueue(caller, request, json));
  }

  /**
   * Starts a call. Its place in its tab's queue is taken before this returns, so pipelined calls
   * keep their order. {@code written} is the call as an agent wrote it, for the journal.
   */
  private PendingCall enqueue(Caller caller, Request request, @Nullable JsonNode written) {
    try {
      dispatcher.check(caller, request);
    } catch (Failure refused) {
      noteRefusal(
          caller,
          request,
          refused.is(ErrorCode.NOT_PERMITTED)
              ? "The permissions do not allow it."
              : "It was refused, so nothing was done.");
      return refuse(caller, refused);
    }
    Owner owner = owners.acquire(caller);
    if (!caller.person()) owner.waker().worked(caller, "");
    passwordsIn(request).forEach(owner::keepOffRecord);
    Instant began = Instant.now();
    return start(
        caller,
        owner,
        caller.person() ? PendingNotices.Share.NONE : PendingNotices.Share.ALL,
        written,
        dispatcher.enqueue(request, owner, caller),
        reply -> {
          if (!caller.person()) new CallActivity(owner).ended(request, reply, began);
        });
  }

  /** A refusal makes no project of a caller that has none. */
  private void noteRefusal(Caller caller, @Nullable Request request, String why) {
    for (Owner owner : owners.all())
      if (!caller.person() && owner.name().equals(caller.owner()))
        new CallActivity(owner).refused(request, why);
  }

  /** Answers a call that cannot start. */
  public PendingCall refuse(Caller caller, Failure why) {
    Reply reply = Reply.failed(why);
    reply.redactWith(owners.secrets().learn(caller.env()));
    return PendingCall.answered(caller, FinishedReply.of(reply.json()));
  }

  /** The VNC passwords of a call, and the passwords in its addresses. */
  private static Stream<String> passwordsIn(Request request) {
    return switch (request) {
      case OpenRequest open ->
          open.each().stream()
              .flatMap(tab ->
                  Stream.concat(Stream.ofNullable(tab.password()), passwordsIn(tab.interaction())));
      case InteractRequest interact -> passwordsIn(interact.interaction());
      case FlowRequest flow when flow.url() instanceof String url -> passwordIn(url);
      default -> Stream.empty();
    };
  }

  private static Stream<String> passwordsIn(Interaction interaction) {
    return interaction
        .operations()
        .flatMap(operation ->
            switch (operation) {
              case Navigate(String url) -> passwordIn(url);
              case Mock mock -> mock.rules().stream().flatMap(rule -> passwordIn(rule.url()));
              default -> Stream.empty();
            });
  }

  private static Stream<String> passwordIn(String address) {
    Matcher found = PASSWORD_IN_ADDRESS.matcher(address);
    return found.lookingAt() ? Stream.of(found.group(1)) : Stream.empty();
  }

  /** Adds to a call's reply its {@code request} as the journal keeps it. */
  public PendingCall echoing(PendingCall pending, JsonNode request) {
    Caller caller = pending.call().caller();
    OwnerRedaction redaction = owners.get(caller.owner(), caller.root()).redaction();
    return pending.map(answer -> {
      JsonNode masked = redaction.masked(request, pending.call());
      return new FinishedReply(answer.json().deepCopy().set("request", masked), answer.arrived());
    });
  }

  /** Closes the owner's tabs, or those of the caller's agent that no other agent uses. */
  public PendingCall end(Caller caller) {
    Owner owner = owners.acquire(caller);
    // The end of an agent's work is no place for a comment: nobody would read it.
    return start(
        caller,
        owner,
        PendingNotices.Share.NONE,
        null,
        call -> TabActions.end(owner, call),
        _ -> {});
  }

  /** Gives the person's unread comments, and nothing when there are none. */
  public PendingCall unreadComments(Caller caller) {
    return start(
        caller, owners.acquire(caller), PendingNotices.Share.COMMENTS, null, _ -> {}, _ -> {});
  }

  private PendingCall start(
      Caller caller,
      Owner owner,
      PendingNotices.Share share,
      @Nullable JsonNode journalled,
      Consumer<Call> work,
      Consumer<JsonNode> onReply) {
    Call call = new Call(caller);
    CompletableFuture<FinishedReply> answer = new CompletableFuture<>();
    underWay.put(call, answer);
    if (leaving instanceof Function<String, Failure> whyFor)
      call.deadline().cancel(whyFor.apply(caller.owner()));
    Thread.startVirtualThread(() -> {
      try {
        call.reply().redactWith(owners.secrets().learn(caller.env()));
        call.attempt(() -> work.accept(call));
        memory.afterCall();
        Consumer<Boolean> arrived =
            owner.notices().tell(call.reply(), leaving == null ? share : PendingNotices.Share.NONE);
        ObjectNode reply = call.reply().json();
        if (journalled != null) owner.redaction().record(journalled, reply, call);
        onReply.accept(reply);
        if (!answer.complete(new FinishedReply(reply, arrived))) arrived.accept(false);
      } catch (RuntimeException | Error e) {
        answer.complete(refuse(caller, Failure.internal(e)).answer().join());
      } finally {
        underWay.remove(call);
        owners.release(owner);
      }
    });
    return new PendingCall(call, answer);
  }

  /** Answers every call under way, and leaves the state for the desk that takes over. */
  public void handOver(String reason, Failure why) {
    handOver(_ -> reason, _ -> why);
  }

  /** Hands over because WebView's thread has been held for this long. */
  public void handOverFrozen(int seconds) {
    Freeze freeze = new Freeze(List.copyOf(owners.all()), seconds);
    handOver(freeze::reasonFor, freeze::failureFor);
  }

  private void handOver(UnaryOperator<String> reasonFor, Function<String, Failure> whyFor) {
    owners.handOver(reasonFor);
    pages.flush();
    failAll(whyFor);
  }

  private void failAll(Failure why) {
    failAll(_ -> why);
  }

  private void failAll(Function<String, Failure> whyFor) {
    leaving = whyFor;
    underWay.forEach((call, answer) -> {
      Failure why = whyFor.apply(call.caller().owner());
      call.deadline().cancel(why);
      answer.complete(FinishedReply.failed(why));
    });
  }

  /**
   * Ends every program and the keeper, and leaves the projects and their tabs for the next desk.
   */
  public void quit() {
    failAll(
        new Failure(
            ErrorCode.STOPPING,
            "The person quit Sidedesk, which ended its programs. The tabs return with the next call."));
    owners.events().publish("daemon/stopping", null, Json.object());
    closeDesktops();
    // Each terminal is saved with the folder that it is in now.
    for (Tab tab : owners.tabs()) if (tab instanceof TerminalTab terminal) terminal.occupantNow();
    owners.handOver(_ -> Owners.QUIT);
    keeper.stop();
    pages.flush();
  }

  /** Closes the desktop tabs, since stopping the keeper would leave their containers running. */
  private void closeDesktops() {
    for (Owner owner : owners.all()) {
      try {
        owner
            .tabList()
            .closeAll(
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
    keeper.stop();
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
