package dev.sidedesk.page.chromium;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Turns what Chromium says of one page into the driver's events. It runs on the pipe's thread. */
final class PageWatch {
  private static final String ASKED = "asked";
  private final PageEngine.Setup setup;
  private final BrowserContext context;
  private final PageSession session;
  private final String top;
  private final FrameTree tree;
  private final RequestLog requests;
  private final BiConsumer<String, JsonNode> emitted;

  /** The request for the top frame's next document, until that has come or failed. */
  private volatile String pending = "";

  private volatile int index;
  private volatile int entries = 1;
  private String unreachable = "";

  /** The sessions whose scripts have just reported an exception. */
  private final Set<String> reported = new HashSet<>();

  /**
   * The request for the next document of each out-of-process frame that is leaving its own, by
   * session.
   */
  private final Map<String, String> leavingFrames = new ConcurrentHashMap<>();

  /** Whether the scripts have yet to tell of the top frame's new document. */
  private boolean untold;

  /** {@code emitted} hears of each thing that the scripts emit, with its origin in the data. */
  PageWatch(
      PageEngine.Setup setup,
      BrowserContext context,
      PageSession session,
      String top,
      FrameTree tree,
      BiConsumer<String, JsonNode> emitted) {
    this.setup = setup;
    this.context = context;
    this.session = session;
    this.top = top;
    this.tree = tree;
    this.emitted = emitted;
    requests = new RequestLog(setup.traffic(), context.browser());
  }

  /** Whether a navigation is under way. Chromium then holds back every script until it is over. */
  boolean isLeaving() {
    return !pending.isEmpty();
  }

  /** Whether the page, or the outermost frame of this session, is navigating. */
  boolean isLeaving(String in) {
    return isLeaving() || leavingFrames.containsKey(in);
  }

  /** The session of a frame or a worker has ended. */
  void detached(String from) {
    leavingFrames.remove(from);
    reported.remove(from);
    requests.cancelAllOf(from, "");
  }

  private void followFrame(String from, String method, JsonNode params) {
    String request = params.path("requestId").asText();
    switch (method) {
      case "Network.requestWillBeSent" -> {
        if (params.path("type").asText().equals("Document")
            && tree.isRootOf(from, params.path("frameId").asText()))
          leavingFrames.put(from, request);
      }
      case "Network.loadingFailed" -> leavingFrames.remove(from, request);
      case "Page.frameNavigated" -> {
        if (tree.isRootOf(from, params.at("/frame/id").asText())) {
          leavingFrames.remove(from);
          requests.cancelAllOf(from, params.at("/frame/loaderId").asText());
        }
      }
      case "Inspector.targetCrashed" -> {
        session.abandon(from);
        detached(from);
        setup.traffic().say("the process of one of its frames crashed");
      }
      default -> {}
    }
  }

  boolean canGo(int steps) {
    return index + steps >= 0 && index + steps < entries;
  }

  /** Sends a command that starts a navigation, and counts the page as loading from now. */
  void navigate(String method, ObjectNode params) {
    pending = ASKED;
    setup.events().loading("");
    var _ =
        session
            .send(method, params)
            .whenComplete((answer, refusal) -> {
              // A reload is refused while the page takes a new document, which serves as well.
              if (refusal != null
                  && !(method.equals("Page.reload") && CommandError.of(refusal).isTargetGone()))
                session.failNext(CommandError.of(refusal));
              // Only Page.navigate answers when it is over, and names a loader unless it stayed in
              // the document.
              boolean ended =
                  refusal != null
                      || (method.equals("Page.navigate")
                          && (answer.has("errorText") || !answer.has("loaderId")));
              if (ended && pending.equals(ASKED)) stay();
            });
  }

  private void stay() {
    pending = "";
    setup.events().loadEnded();
  }

  /** {@code ofFrame} is false for a worker's event. */
  void event(String from, boolean ofFrame, String method, JsonNode params) {
    boolean own = session.is(from);
    boolean inTop = own && params.path("frameId").asText().equals(top);
    boolean document = inTop && params.path("type").asText().equals("Document");
    if (ofFrame) tree.event(from, method, params);
    if (ofFrame && !own) followFrame(from, method, params);
    // Before the request is logged: a navigation with no load under way counts as over.
    if (document && method.equals("Network.requestWillBeSent")) {
      pending = params.path("requestId").asText();
      setup.events().loading("");
    }
    if (method.startsWith("Network.")) requests.event(from, method, params, document);
    switch (method) {
      case "Network.loadingFailed" -> {
        if (params.path("requestId").asText().equals(pending)) stay();
      }
      case "Page.frameStartedLoading" -> {
        if (inTop) setup.events().loading("");
      }
      case "Page.navigatedWithinDocument" -> {
        if (inTop && pending.equals(ASKED)) stay();
        if (inTop) learnHistory();
      }
      case "Page.frameNavigated" -> arrived(params.path("frame"));
      case "Page.frameStoppedLoading", "Page.domContentEventFired" -> {
        if (isLeaving() || !(inTop || (own && method.endsWith("Fired")))) return;
        endLoad();
        learnHistory();
        Thread.startVirtualThread(context::syncCookies);
      }
      case "Page.windowOpen" -> {
        if (params.path("userGesture").asBoolean()) setup.events().popupAsked();
        else
          setup
              .traffic()
              .say(
                  "Chromium blocked a popup that no click or key opened: "
                      + Text.cut(params.path("url").asText(), 200));
      }
      case "Page.javascriptDialogOpening" -> { // The page's own session hears of every frame's
        // dialogs.
        if (!own) return;
        session.inDialog = true;
        Thread.startVirtualThread(() -> answer(params));
      }
      case "Runtime.consoleAPICalled" -> said(from, params, ofFrame);
      case "Runtime.exceptionThrown" -> thrown(from, params.path("exceptionDetails"));
      case "Log.entryAdded" -> {
        JsonNode entry = params.path("entry");
        // Failed requests come from the log of requests.
        if (entry.path("level").asText().matches("error|warning")
            && !entry.path("source").asText().matches("network|worker")
            && !entry.path("text").asText().startsWith("Blocked script execution in"))
          console(entry.path("level").asText(), entry.path("text").asText());
      }
      default -> {}
    }
  }

  /** A load that ended before the tab had its new address would seem to have shown no page. */
  private void endLoad() {
    if (!untold) {
      setup.events().loadEnded();
      return;
    }
    // The page answers in order, so this comes after the scripts have caught up.
    var _ =
        session
            .send("Runtime.evaluate", Json.object().put("expression", "0"))
            .whenComplete((_, _) -> {
              if (!isLeaving()) setup.events().loadEnded();
            });
  }

  private void arrived(JsonNode frame) {
    if (!frame.path("id").asText().equals(top)) return;
    pending = "";
    untold = true;
    unreachable = frame.path("unreachableUrl").asText();

    requests.cancelAllBut(frame.path("loaderId").asText());
    // Any call has the scripts catch up with a document that reused a popup's first window.
    session.tell(
        "Runtime.evaluate",
        Json.object()
            .put("silent", true)
            .put("expression", setup.injected().name() + ".call('title',{},0)"));
  }

  /** A refusal means that another navigation is under way, after which this runs again. */
  private void learnHistory() {
    var _ =
        session
            .send("Page.getNavigationHistory", Json.object())
            .thenAccept(answer -> {
              Answers.NavigationHistory history =
                  Records.read(
                      answer, Answers.NavigationHistory.class, "Page.getNavigationHistory");
              index = history.currentIndex() - history.first();
              entries = history.entries().size() - history.first();
              setup.events().titled(history.entries().get(history.currentIndex()).title());
            });
  }

  private void answer(JsonNode dialog) {
    String kind = dialog.path("type").asText();
    String answer =
        setup
            .events()
            .dialog(kind, dialog.path("message").asText(), dialog.path("defaultPrompt").asText());
    session.inDialog = false;
    if (answer == null && kind.equals("beforeunload")) stay();
    session.tell(
        "Page.handleJavaScriptDialog",
        Json.object()
            .put("accept", answer != null)
            .put("promptText", requireNonNullElse(answer, "")));
  }

  private void said(String from, JsonNode message, boolean ofFrame) {
    // One message of the scripts may hold many lines.
    List<Injected.Emitted> ours =
        ofFrame
            ? message
                .at("/args/0/value")
                .asText()
                .lines()
                .flatMap(line -> setup.injected().read(line).stream())
                .toList()
            : List.of();
    ours.forEach(each -> heard(from, each));
    if (ours.isEmpty()) {
      console(
          message.path("type").asText(),
          message
              .path("args")
              .valueStream()
              .map(each -> each.path(each.has("value") ? "value" : "description").asText())
              .collect(Collectors.joining(" ")));
    }
  }

  private void heard(String from, Injected.Emitted ours) {
    String kind = ours.kind();
    if (!(ours.data() instanceof ObjectNode data)
        || (kind.equals("ready") && (isLeaving() || untold))) return;
    if (kind.equals("document")) untold = false;
    if (kind.equals("exception")) reported.add(from);
    if (kind.equals("document") && !unreachable.isEmpty()) data.put("url", unreachable);
    if (kind.equals("readsAnswer")) requests.pageReads(data.path("url").asText());
    emitted.accept(kind, data.put("origin", ours.origin()));
    setup.events().signal(kind, data);
  }

  private void console(String level, String text) {
    setup.events().console(level.equals("warning") ? "warn" : level, text, "");
  }

  /**
   * The scripts report an exception just before Chromium does, unless it is a worker's or another
   * origin's.
   */
  private void thrown(String from, JsonNode details) {
    String description =
        details.at("/exception/description").asText(details.at("/exception/value").asText());
    if (!reported.remove(from) && !description.contains(setup.injected().name()))
      setup
          .events()
          .console(
              "exception",
              details.path("text").asText()
                  + " "
                  + description.replaceFirst("(?s)\\n\\s+at .*", ""),
              description);
  }
}
