package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.comment.Comment;
import dev.sidedesk.net.Exchange;
import dev.sidedesk.net.Network;
import dev.sidedesk.net.Traffic;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Key;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Activity;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A page as the agent drives it. */
public final class PageTab extends Tab {
  private static final Size DEFAULT_SIZE = new Size(1280, 800);

  private static final Size PHONE_SIZE = new Size(390, 844);

  /** Refs are saved this far ahead, so that none given out before a restart is given out again. */
  private static final int REFS_RESERVED = 1000;

  private final Pages pages;
  private final Network network;
  private final PageLog log;
  private final Traffic traffic;
  private final PageEvents events;
  private final Document document = new Document();
  private final PersonInPage person = new PersonInPage(this);
  private final AtomicInteger nextRef;
  private final PageReport report;
  private volatile @Nullable Frames frames;
  private volatile @Nullable Size setSize;
  private volatile @Nullable PageTab opener;
  private volatile int reservedRefs;
  private volatile boolean closedItself;
  private volatile EngineSettings guise;
  private volatile @Nullable Path profile;

  // Calls on a tab run one at a time, so these need no lock.
  private boolean acted;
  private boolean hasOwnText;

  PageTab(String id, Project project, Pages pages, JsonNode saved) {
    super(id, Kind.BROWSER, project);
    this.pages = pages;
    network = pages.network(project);
    log = new PageLog(project::changed);
    traffic = new Traffic(network, log);
    Popups popups = new Popups();
    events = new PageEvents(this, document, log, traffic, popups);
    report = new PageReport(this, document, log, traffic, network, popups);
    nextRef = new AtomicInteger(saved.path("refs").asInt(1));
    reservedRefs = nextRef.get() + (saved.isEmpty() ? REFS_RESERVED : 0);
    guise = EngineSettings.of(saved);
    if (saved.path("copied").asBoolean())
      project.notice(
          id
              + " no longer has its copy of the Chrome profile. Open it again with \"profile_from\" for that.");
    document.url = saved.path("url").asText("about:blank");
    document.title = saved.path("title").asText();
    setSize = saved.hasNonNull("size") ? Size.parse(saved.get("size").asText()) : null;
  }

  @Override
  public ObjectNode saved() {
    return guise
        .saved()
        .put("copied", profile != null)
        .put("url", document.url)
        .put("title", document.title)
        .put("refs", reservedRefs)
        .put("size", Objects.toString(setSize, null));
  }

  /** Gives the tab an engine, in place of any that it has. If that fails, it keeps the old one. */
  synchronized void start(EngineSettings wanted, Map<String, String> env) {
    Optional<PageEngine> old = Optional.ofNullable(frames).map(Frames::engine);
    old.ifPresent(PageEngine::shareCookies);
    String url = document.url;
    if (wanted.mobile() && setSize == null) setSize = PHONE_SIZE;
    start(pages.engines(wanted), env);
    guise = wanted;
    old.ifPresent(PageEngine::close);
    document.loading = false;
    // The new engine's blank page is no place that the tab went to.
    document.url = url;
    frames().engine().emulate(wanted.colorScheme(), wanted.mobile());
    if (isClosed()) release();
    project().save();
  }

  /** Has the tab use a copy of a Chrome profile that the person approved. */
  public void useProfile(Path approved) {
    profile = approved;
    guise = EngineSettings.CHROMIUM;
  }

  Sandbox sandbox() {
    return pages.sandbox();
  }

  private void start(PageEngine.Source source, Map<String, String> env) {
    Injected injected = Injected.fresh();
    frames =
        new Frames(
            source.create(
                new PageEngine.Setup(
                    project().folder().resolve("storage"),
                    requireNonNullElse(setSize, DEFAULT_SIZE),
                    injected,
                    traffic,
                    events,
                    env,
                    profile)),
            injected,
            nextRef);
    project().changed();
  }

  Optional<Frames> liveFrames() {
    return isClosed()
        ? Optional.empty()
        : Optional.ofNullable(frames).filter(live -> live.engine().isAlive());
  }

  private Frames frames() {
    return requireNonNull(frames);
  }

  /** The engine, unless the tab is waiting, after a restart or a crash, to be used. */
  public Optional<PageEngine> engine() {
    return liveFrames().map(Frames::engine);
  }

  public Optional<Picking> picking() {
    return liveFrames().map(live -> new Picking(live, this::stacks));
  }

  public PersonInPage person() {
    return person;
  }

  /** The size that an agent set, which no window changes. */
  public Optional<Size> setSize() {
    return Optional.ofNullable(setSize);
  }

  /** Fixes the size, or, for null, lets the page follow its view's. */
  public void setSize(@Nullable Size size) {
    setSize = size;
    project().save();
  }

  String resolve(String given, Caller caller) {
    return network.resolve(given, caller);
  }

  String address() {
    return document.url;
  }

  boolean isLoading() {
    return document.loading;
  }

  Optional<String> loadProblem() {
    return Optional.ofNullable(traffic.navigation())
        .filter(load -> load.status() == 0 && !load.problem().isEmpty())
        .map(load -> "Could not load " + network.shown(load.url()) + ": " + load.problem());
  }

  /** The engine, which is made now if the tab has none. That can take a second. */
  PageEngine wake(Map<String, String> env) {
    if (liveFrames().isEmpty()) start(guise, env);
    return frames().engine();
  }

  /** Whether the call's load failed and left the tab blank. */
  public boolean hasNothingToShow(Call call) {
    return neverLoaded()
        && call.reply().failure() instanceof Failure failure
        && failure.is(ErrorCode.LOAD_FAILED);
  }

  public boolean neverLoaded() {
    return document.url.equals("about:blank") && !document.loading;
  }

  @Override
  protected String ownTitle() {
    return !document.title.isBlank()
        ? document.title
        : document.url.equals("about:blank") ? "New page" : detail();
  }

  @Override
  public String detail() {
    return network.shown(document.url);
  }

  @Override
  protected boolean isWorking() {
    return document.loading;
  }

  @Override
  public int errors() {
    return log.errors();
  }

  @Override
  protected void release() {
    traffic.cancelAll();
    Optional.ofNullable(frames).ifPresent(live -> live.engine().close());
  }

  Stacks stacks() {
    return new Stacks(network, project().root());
  }

  String announced() {
    return events.announced().get();
  }

  ActionSettler effect(Step step, Call call) {
    acted = true;
    if (!call.caller().person()) person.agentActs();
    return new ActionSettler(frames(), traffic, document, step, call);
  }

  /**
   * Runs an action during which a file chooser gets these files, and says whether one took them.
   */
  boolean offering(List<Path> files, Runnable action) {
    events.offered.set(files);
    try {
      action.run();
      // Chromium tells of the chooser a moment after the click.
      for (Deadline patience = Deadline.in(guise.chromium() ? 1 : 0);
          !events.offered.get().isEmpty() && !patience.passed(); ) Spawn.pause(5);
      return events.offered.get().isEmpty();
    } finally {
      events.offered.set(List.of());
    }
  }

  PageTab openPopup(PageEngine.Source maker) {
    return project()
        .adopt(
            Kind.BROWSER,
            id -> {
              PageTab popup = new PageTab(id, project(), pages, Json.object());
              popup.opener = this;
              popup.agents().addAll(agents());
              popup.guise = guise.chromium() ? EngineSettings.CHROMIUM : EngineSettings.PLAIN;
              popup.profile = profile;
              popup.start(maker, Map.of());
              return popup;
            });
  }

  PageReport report() {
    return report;
  }

  void closeItself() {
    closedItself = true;
    if (opener instanceof PageTab parent) parent.log.said("the popup " + id() + " closed itself");
    Thread.startVirtualThread(() -> project().close(this, "the page closed itself"));
  }

  @Override
  public void begin(Call call) {
    acted = false;
    hasOwnText = false;
    events.announced().set("");
    EngineSettings wanted = guise.after(call.whole());
    if (liveFrames().isPresent()) {
      if (wanted.chromium() != guise.chromium()) change(wanted, call.whole(), call);
      frames().engine().shareCookies();
      return;
    }
    boolean crashed = frames != null;
    if (restart(wanted, call.whole(), call))
      call.reply()
          .say(
              "Loaded "
                  + id()
                  + " again after "
                  + (crashed ? "the crash. Its old refs are void." : "the desk's restart."));
  }

  /** Makes a new engine, and says whether it loaded the tab's address there. */
  private boolean restart(EngineSettings wanted, Step step, Call call) {
    if (profile != null && !wanted.chromium())
      throw new Failure(
          ErrorCode.WRONG_ENGINE,
          id()
              + " runs on a copy of a Chrome profile, which WebView cannot use. Open another tab.");
    String url = document.url;
    start(wanted, call.caller().env());
    if (step.url() != null || url.equals("about:blank")) return false;
    load(url, step, call);
    return true;
  }

  /** Moves the tab to the other engine, or changes what it emulates. */
  private void change(EngineSettings wanted, Step step, Call call) {
    if (wanted.equals(guise)) return;
    if (wanted.chromium() != guise.chromium()) {
      restart(wanted, step, call);
      did(
          call,
          id()
              + " is on "
              + wanted
              + " now, with its cookies. Storage, history and refs stay behind.",
          "Moved to " + wanted,
          null);
      return;
    }
    ActionSettler effect = effect(step, call);
    boolean device = wanted.mobile() != guise.mobile();
    if (device
        && step.size() == null
        && (wanted.mobile() ? setSize == null : PHONE_SIZE.equals(setSize))) {
      setSize = wanted.mobile() ? PHONE_SIZE : null;
      frames().engine().resize(requireNonNullElse(setSize, DEFAULT_SIZE));
    }
    frames().engine().emulate(wanted.colorScheme(), wanted.mobile());
    guise = wanted;
    project().save();
    effect.await();
    did(
        call,
        id()
            + " is on "
            + wanted
            + "."
            + (device && step.url() == null && step.go() == null
                ? " The server sees the new user agent from the next load."
                : ""),
        "Switched to " + wanted,
        null);
  }

  private void load(String url, Step step, Call call) {
    ActionSettler effect = effect(step, call);
    Exchange before = traffic.navigation();
    frames().engine().load(url);
    effect.await();
    boolean withinDocument = url.contains("#") && !effect.navigated();
    if (url.startsWith("http") && !withinDocument && Objects.equals(before, traffic.navigation())) {
      throw new Failure(
          ErrorCode.LOAD_FAILED,
          "The engine refused to load "
              + Text.cut(url, 200)
              + ". Browsers block some ports, such as 1, 6000 and 6666; serve on another.");
    }
  }

  @Override
  public void perform(Step step, Call call) {
    Step policy = step.dialog() != null || step.dialogText() != null ? step : call.whole();
    events.accepting =
        "accept".equals(policy.dialog()) || (policy.dialog() == null && policy.dialogText() != null)
            ? policy
            : null;
    events.rule = call.dialogRule();
    try {
      change(guise.after(step), step, call);
      BooleanSupplier stale = Reading.staleness(step, this, frames(), document);
      navigate(step, call);
      act(step, call);
      if (step.waits()) Reading.await(step, this, frames(), document, stale, call);
      if (step.reads()) Reading.read(step, frames(), call);
      if (step.find() != null) Outline.find(frames(), step.find(), call.reply());
      if (step.log() instanceof String which) {
        String text = network.shown(log.list(which.strip(), traffic, stacks()));
        call.reply().block(text).fields().put("output", text);
      }
      acted |= step.waits();
      hasOwnText |= step.reads() || step.find() != null || step.log() != null;
    } catch (Failure failure) {
      if (!closedItself || !failure.is(ErrorCode.NO_TAB))
        throw failure.withMessage(network.shown(failure.getMessage()));
    } finally {
      events.accepting = null;
      events.rule = null;
      if (closedItself) call.reply().say(id() + " closed itself.");
    }
  }

  private void navigate(Step step, Call call) {
    PageEngine engine = frames().engine();

    if (step.size() != null) {
      Size size =
          Size.parse(step.size()).within(new Size(100, 100), new Size(4000, 4000), "A page's size");
      ActionSettler effect = effect(step, call);
      setSize = size;
      engine.resize(size);
      project().save();
      did(call, "The viewport is " + size + ".", "Resized to " + size, null);
      if (step.url() == null) effect.await();
    }
    if (step.url() instanceof String given) {
      String url = network.resolve(given, call.caller());
      load(url, step, call);
      if (!call.caller().person())
        project()
            .log(
                new Activity(
                    Instant.now(),
                    id(),
                    "Opened " + Text.line(network.shown(url), 80),
                    null,
                    null));
    }
    if (step.go() instanceof String way) {
      ActionSettler effect = effect(step, call);
      if (way.equals("reload")) engine.reload();
      else if (!engine.go(way.equals("back") ? -1 : 1))
        throw new Failure(ErrorCode.NO_HISTORY, "There is no page to go " + way + " to.");
      effect.await();
      String words = way.equals("reload") ? "Reloaded" : "Went " + way;
      did(call, words + ".", words, null);
    }
  }

  private void act(Step step, Call call) {
    Pointer pointer = new Pointer(this, frames(), call);
    if (step.scroll() != null) pointer.scroll(step.scroll(), step);
    if (step.hover() != null) pointer.hover(step.hover(), step);
    if (step.click() != null) pointer.click(step.click(), step);
    if (step.drag() != null && step.to() != null) pointer.drag(step.drag(), step.to(), step);
    Filling filling = new Filling(this, frames(), step, call);
    if (step.type() != null) filling.type(step.type());
    if (!step.select().isEmpty()) filling.select(step.select());
    if (!step.upload().isEmpty()) filling.upload(step.upload());
    if (!step.keys().isEmpty()) {
      ActionSettler effect = effect(step, call);
      List<Key> keys = step.keys().stream().map(Key::parse).toList();
      boolean secret =
          frames().inAll("typing", Json.object()).stream()
              .anyMatch(said -> !said.value().hasNonNull("value"));
      for (int i = 0; i < keys.size(); i++) {
        if (i > 0) effect.rendered();
        frames().engine().press(keys.get(i));
      }
      String pressed =
          "Pressed "
              + Text.line(
                  keys.stream()
                      .map(key -> secret && key.isCharacter() ? "•" : key.toString())
                      .collect(Collectors.joining(" ")),
                  200);
      did(call, pressed + ".", pressed, null);
      effect.await();
    }
    if (step.script() != null) {
      ActionSettler effect = effect(step, call);
      Scripts.run(step.script(), frames(), call.deadline(step, Call.DEFAULT_SECONDS), call);
      project().log(new Activity(Instant.now(), id(), "Ran a script", null, null));
      effect.await();
    }
  }

  /**
   * The outline, what a goal's guards need to know of its controls, and whether the page is the
   * answer to a form.
   */
  public record Survey(String outline, List<JsonNode> controls, boolean answersForm) {}

  public Survey survey() {
    String outline = outline().text();
    List<String> refs =
        Pattern.compile("(?m)^ *(e\\d+) ")
            .matcher(outline)
            .results()
            .map(found -> found.group(1))
            .toList();
    List<JsonNode> controls =
        frames().inAll("survey", Json.object().set("refs", Json.array(refs))).stream()
            .flatMap(said -> said.value().valueStream())
            .toList();
    Exchange navigation = traffic.navigation();
    return new Survey(outline, controls, navigation != null && !navigation.method().equals("GET"));
  }

  Outline outline() {
    return Outline.of(frames());
  }

  @Override
  public void finish(Call call) {
    if (closedItself || liveFrames().isEmpty() || hasNothingToShow(call)) return;
    report.finish(call, frames(), acted, hasOwnText);
    if (nextRef.get() + REFS_RESERVED / 2 > reservedRefs) {
      reservedRefs = nextRef.get() + REFS_RESERVED;
      project().saveNow();
    }
    frames().engine().shareCookies();
    network.flush();
  }

  @Override
  public void screenshot(Action.Screenshot action, Call call) {
    begin(call);
    pages.pictures().take(action, this, frames(), call);
    report.happenings(call);
  }

  /** A JPEG of a comment's subject; null where the page is not loaded or cannot be pictured. */
  public byte @Nullable [] pictureOf(Comment.Subject subject) {
    try {
      return picking().map(picking -> picking.picture(subject)).orElse(null);
    } catch (Failure unavailable) {
      return null;
    }
  }
}
