package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SessionFolders;
import dev.sidedesk.page.host.EngineHost;
import dev.sidedesk.page.host.ProjectEngine;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.person.PersonInPage;
import dev.sidedesk.page.person.Picking;
import dev.sidedesk.page.report.PageReport;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.Announcements;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.page.state.PageLog;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.page.state.Popups;
import dev.sidedesk.page.storage.StorageCarrier;
import dev.sidedesk.page.watch.Watches;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabDriver;
import dev.sidedesk.tab.TabOwner;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A page as the agent drives it. */
public final class PageTab extends Tab {
  /** The id of a tab that Sidedesk loads pages in by itself. */
  static final String HIDDEN = "verify";

  private final Pages pages;
  private final CoverageTaker coverage;
  private volatile Map<String, String> env = Map.of();
  private final PageState page;
  private final EngineHost host;
  private final PersonInPage person;
  private final PageView view;
  private final PageReport report;
  private final Watches watches;
  private final boolean wasQuit;
  private final boolean restored;
  private final String session;
  private volatile @Nullable PageTab opener;
  private final Announcements dialogs = new Announcements();
  private volatile boolean replay;
  private volatile @Nullable String replayer;
  private volatile boolean stalled;

  PageTab(String id, TabOwner owner, Pages pages, JsonNode saved) {
    super(id, Kind.BROWSER, owner);
    this.pages = pages;
    session = saved.path("session").asText("");
    page =
        PageState.of(
            pages.network(owner, session),
            new PageLog(owner::changed, this::observe),
            pages.clipboard(owner));

    host = new EngineHost(owner, pages::engines, page, new PageEvents(this, page), saved);
    person = new PersonInPage(this, host, page);
    view = new PageView(this, page);
    report = new PageReport(this, page);
    coverage = new CoverageTaker(this, project());
    host.beforeLeaving(coverage::takeSoon);
    watches = new Watches(owner, project().probes(), pages.sandbox());
    try {
      watches.restore(saved.path("watches"));
    } catch (Failure changed) {
      owner.notice(id + " lost its watches in the restart. " + changed.getMessage());
    }
    replay = saved.path("replay").asBoolean();
    wasQuit = saved.path("quit").asBoolean();
    restored = saved.has("url");
    if (saved.path("copied").asBoolean())
      owner.notice(
          id
              + " no longer has its copy of the Chrome profile. Open it again with \"profile_from\" for that.");
    try {
      page.traffic().mocks().restore(saved.path("network"));
    } catch (Failure | IllegalArgumentException damaged) {
      owner.notice(
          id
              + " is offline, since its mocks and added headers could not be brought back. Set them again, with \"offline\": false.");
    }
    // 1.1.0 saved only that there were some.
    if (saved.path("mocked").asBoolean()) {
      page.traffic().setOffline(true);
      owner.notice(
          id
              + " lost its mocks and added headers in the upgrade, so it is offline. Set them again, with \"offline\": false.");
    }
    page.document().url = saved.path("url").asText("about:blank");
    page.document().title = saved.path("title").asText();
  }

  @Override
  public ObjectNode saved() {
    Document document = page.document();
    ObjectNode engine = host.saved();
    if (stalled && host.settings().auto()) engine.put("engine", EngineKind.CHROMIUM.wire());
    if (!watches.saved().isEmpty()) engine.set("watches", watches.saved());
    return engine
        .put("session", session)
        .put("replay", replay)
        .<ObjectNode>set("network", page.traffic().mocks().saved())
        .put("url", document.address())
        .put("title", document.unloadedUrl.isEmpty() ? document.title : document.unloadedTitle);
  }

  @Override
  public TabDriver drive(Interaction interaction, Call call) {
    env = call.caller().env();
    if (!call.caller().person() && !interaction.onlyLooks()) person.dismissFailure();
    return new PageDriver(this, pages, page, host, report, interaction, call);
  }

  public PageView view() {
    return view;
  }

  /** Starts to watch from now, or from the tab's start. */
  public PageProbe probe(boolean fromStart) {
    return new PageProbe(this, page, fromStart);
  }

  /** Whether it comes from a desk that ended in good order. */
  boolean wasQuit() {
    return wasQuit;
  }

  /** The name of its cookie jar; empty for the owner's own. */
  public String session() {
    return session;
  }

  /** Whether a replay left it open for this caller to look at. Their next replay closes it. */
  public boolean isReplayFor(Caller caller) {
    return replay && (replayer == null || replayer.equals(replayerOf(caller)));
  }

  private static String replayerOf(Caller caller) {
    return caller.person() ? "person" : "agent " + caller.viewer();
  }

  /** Whether this tab is a popup of that one. */
  public boolean wasOpenedBy(PageTab other) {
    return other.equals(opener);
  }

  /** The messages of its dialogs. */
  Announcements dialogs() {
    return dialogs;
  }

  public void keepAsReplayOf(String flow, Caller caller) {
    replayer = replayerOf(caller);
    replay = true;
    rename("Replay of " + flow);
  }

  ProjectEngine projectEngine() {
    return pages.projectEngine(owner());
  }

  ProjectPages project() {
    return pages.project(owner());
  }

  CoverageTaker coverage() {
    return coverage;
  }

  Traffic traffic() {
    return page.traffic();
  }

  /** Whether a document, a script or a style sheet has come since a moment. */
  boolean hasLoadedSince(long time) {
    return page.traffic().dev().loads().stream()
        .anyMatch(
            load -> load.time() >= time && (load.isRoutine() || load.type().contains("html")));
  }

  /** Whether nothing of it outlasts the call that made it, as with a replay's tab. */
  boolean isPassing() {
    return id().equals(HIDDEN) || session.startsWith(SessionFolders.THROWAWAY);
  }

  /**
   * Notes the address that the tab has come to, unless it answered a form, failed, or shows mocked
   * answers.
   */
  void arrived() {
    if (!isPassing()
        && !page.answersForm()
        && !host.usesProfile()
        && page.traffic().mocks().rules().isEmpty()
        && page.traffic().navigation() instanceof Exchange document
        && document.status() > 0
        && document.status() < 400)
      project().arrived(page.document().url, session, host.settings().kind(), env);
  }

  Watches watches() {
    return watches;
  }

  StorageCarrier carrier() {
    return pages.carrier(owner(), page.network());
  }

  /**
   * A comment's subject as this tab can find it. Another tab's ref would name some other element
   * here.
   */
  public Comment.Subject subjectHere(Comment comment) {
    Comment.Subject its = comment.subject();
    return comment.tab().equals(id()) || its.ref().isEmpty()
        ? its
        : new Comment.Subject("e0", its.element(), its.selector(), its.source(), its.area(), "");
  }

  EngineHost host() {
    return host;
  }

  /** Credits something that the page did to the latest step in it. */
  void observe(Effect effect) {
    owner().steps().observe(id(), effect.map(page.network()::shown));
  }

  /** Has the tab use a copy of a Chrome profile that the person approved. */
  public void useProfile(Path approved) {
    host.useProfile(approved);
  }

  /** The engine, unless the tab is waiting, after a restart or a crash, to be used. */
  public Optional<PageEngine> engine() {
    return host.live().map(Frames::engine);
  }

  /** The name of the tab's engine, for the person. */
  public String engineName() {
    return host.settings().kind().label();
  }

  /** Whether the tab shows a project file that had to leave WebView. */
  public boolean hasLeftWebView() {
    return host.settings().auto()
        && host.settings().kind() == EngineKind.CHROMIUM
        && Network.isProject(HttpUrl.parse(page.document().address()));
  }

  /**
   * Has an auto tab whose script held WebView come back on Chromium, should the desk have to
   * restart.
   */
  void stalled() {
    stalled = true;
    owner().saveNow();
  }

  public Optional<Picking> picking() {
    return host.live()
        .map(live -> new Picking(live, () -> new Stacks(page.traffic(), owner().root())));
  }

  public PersonInPage person() {
    return person;
  }

  /** The size that an agent or the person set, which no window changes. */
  public Optional<Size> fixedSize() {
    return host.fixedSize();
  }

  /** Fixes the size, or, for null, lets the page follow its view's. */
  public void setSize(@Nullable Size size) {
    host.fixSize(size);
  }

  /** Whether the call's load failed and left the tab blank. */
  public boolean hasNothingToShow(Call call) {
    return hasNothingToShow(page, call);
  }

  static boolean hasNothingToShow(PageState page, Call call) {
    return page.neverLoaded()
        && call.reply().failure() instanceof Failure failure
        && failure.is(ErrorCode.LOAD_FAILED);
  }

  public boolean answersForm() {
    return page.answersForm();
  }

  /** Whether it was open before the desk restarted, so that its first steps are not on record. */
  public boolean wasRestored() {
    return restored;
  }

  public boolean neverLoaded() {
    return page.neverLoaded();
  }

  @Override
  protected String ownTitle() {
    Document document = page.document();
    if (!document.unloadedUrl.isEmpty())
      return document.unloadedTitle.isBlank() ? detail() : document.unloadedTitle;
    return !document.title.isBlank()
        ? document.title
        : document.url.equals("about:blank") ? "New page" : detail();
  }

  @Override
  public String detail() {
    return page.shownAddress();
  }

  @Override
  protected boolean isWorking() {
    return page.document().loading;
  }

  @Override
  public int errors() {
    return page.log().errors();
  }

  @Override
  protected void release() {
    page.traffic().cancelAll();
    watches.close();
    host.close();
    if (session.startsWith(SessionFolders.THROWAWAY)) pages.dropUnusedSessions(owner());
  }

  Popups.Popup openPopup(PageEngine.Source source) {
    PageTab opened =
        owner()
            .adopt(
                Kind.BROWSER,
                id -> {
                  PageTab popup =
                      new PageTab(id, owner(), pages, Json.object().put("session", session));
                  popup.opener = this;
                  popup.page.traffic().mocks().follow(page.traffic().mocks());
                  if (person.isActing()) popup.person.askForFront();
                  popup.agents().addAll(agents());
                  popup.host.startAsPopup(host, source);
                  return popup;
                });
    observe(new Effect.Opened(opened.id()));
    return new Popups.Popup(opened, opened.page);
  }

  void closeItself() {
    page.document().closedItself = true;
    observe(new Effect.ClosedItself());
    if (opener instanceof PageTab parent)
      parent.page.log().said("the popup " + id() + " closed itself");
    Thread.startVirtualThread(() -> owner().close(this, "the page closed itself"));
  }

  /** The page for one agent's goal, whose refs then mean what this outline says. */
  public Survey survey(Caller caller) {
    return Survey.of(host.frames().seenBy(caller), page.answersForm());
  }

  /** A JPEG of a comment's subject; null where the page is not loaded or cannot be pictured. */
  public byte @Nullable [] pictureOf(Comment.Subject subject) {
    try {
      return picking().map(picking -> picking.picture(subject)).orElse(null);
    } catch (Failure unavailable) {
      return null;
    }
  }

  /** Adds what has run in the page to the project's coverage. It waits. */
  public void takeCoverage() {
    coverage().takeNow();
  }
}
