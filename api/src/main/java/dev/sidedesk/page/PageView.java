package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.host.EngineSettings;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.person.Editing;
import dev.sidedesk.page.report.Cause;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.record.comment.Comment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the window shows of a page beside its picture. Finding and revealing may wait. */
public final class PageView {

  private record FrameMatches(int count, boolean shown) {}

  private final PageTab tab;
  private final PageState page;
  private final PageTools tools;
  private volatile String progress = "";

  PageView(PageTab tab, PageState page) {
    this.tab = tab;
    this.page = page;
    tools = new PageTools(tab, page);
  }

  /** Whether there is a page that many steps away in the history. For the window's thread. */
  public boolean canGo(int steps) {
    return tab.engine().filter(engine -> engine.canGo(steps)).isPresent()
        || page.document().crossings.has(steps, page.document().url);
  }

  public Editing editing() {
    return new Editing(tab.host()::live);
  }

  public Optional<Path> takeDownload() {
    return page.log().takeDownload();
  }

  /**
   * Whether showing the tab may load it. After a crash or a freeze that could bring the next one.
   */
  public boolean mayLoadUnasked() {
    return tab.wasQuit() && !tab.host().hasStarted() && !tab.neverLoaded();
  }

  /** What the tab's {@code engine} is set to: auto, webview or chromium. */
  public String engineChoice() {
    EngineSettings settings = tab.host().settings();
    return settings.auto() ? "auto" : settings.kind().wire();
  }

  /** Selects the next match, or with {@code step} 0 the first, and returns how many there are. */
  public int find(String text, int step) {
    Frames frames = tab.host().live().orElse(null);
    int count = 0;
    boolean shown = false;
    for (PageEngine.Frame frame :
        frames == null ? List.<PageEngine.Frame>of() : frames.engine().frames()) {
      ObjectNode query = Json.object().put("text", text).put("step", step).put("show", !shown);
      FrameMatches found =
          requireNonNull(frames)
              .ask(frame.id(), "findInPage", query, FrameMatches.class)
              .ifKnown()
              .orElse(new FrameMatches(0, false));
      count += found.count();
      shown |= found.shown();
    }
    return count;
  }

  /** Scrolls a comment's subject into view; false if it is not there. */
  public boolean reveal(Comment comment) {
    Comment.Subject subject = tab.subjectHere(comment);
    ObjectNode query =
        Json.object()
            .put("ref", subject.ref())
            .put("selector", subject.selector())
            .put("area", subject.area());
    return tab.host()
        .live()
        .filter(frames -> !frames.inAll("reveal", query, Boolean.class).isEmpty())
        .isPresent();
  }

  /** The engine that the project's new tabs start on; empty to leave that to the settings. */
  public String projectEngine() {
    return tab.projectEngine().get();
  }

  public void setProjectEngine(String engine) {
    tab.projectEngine().set(engine);
  }

  /** The person's last steps here and the failures that followed, for a comment. It may wait. */
  public String cause() {
    try {
      tab.person().readPasswords();
    } catch (Failure busy) {
      // What the person typed was read as they typed it.
    }
    tab.person().maskPasswords();
    return new Cause(
            tab,
            tab.probe(true).stepsBehindComment(),
            new Stacks(page.traffic(), tab.owner().root()))
        .text();
  }

  /**
   * How the tab's network differs from the real one, in words for the person; empty where it does
   * not.
   */
  public String mockNotice() {
    List<Mock.Rule> rules = page.traffic().mocks().rules();
    if (page.traffic().isOffline()) return "An agent took this page offline.";
    if (!rules.isEmpty())
      return "Mocked: "
          + Text.line(rules.stream().map(Mock.Rule::url).collect(Collectors.joining(", ")), 100);
    return page.traffic().mocked(System.nanoTime()).isEmpty()
        ? ""
        : "This page still shows mocked answers.";
  }

  public PageTools tools() {
    return tools;
  }

  /**
   * The address of a document whose server asks for a user name and a password; empty for any
   * other.
   */
  public Optional<String> basicChallenge() {
    return Optional.ofNullable(page.traffic().navigation())
        .filter(load ->
            load.status() == 401
                && load.method().equals("GET")
                && load.answerHeaders().entrySet().stream()
                    .anyMatch(header ->
                        header.getKey().equalsIgnoreCase("WWW-Authenticate")
                            && header.getValue().matches("(?is)(.*[,\\s])?Basic\\b.*")))
        .map(Exchange::url);
  }

  /** Which step a replay in this tab is at; empty where none runs. */
  public String progress() {
    return progress;
  }

  public void setProgress(String words) {
    progress = words;
    tab.owner().changed();
  }
}
