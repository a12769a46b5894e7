package dev.sidedesk.page.host;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.Reply;
import dev.sidedesk.page.code.PageScripts;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SeparateStorage;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.TabOwner;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** A tab's present engine, and all that the next one is made with. */
public final class EngineHost {
  static final Size DEFAULT_SIZE = new Size(1280, 800);
  private static final Size PHONE_SIZE = new Size(390, 844);

  /** Refs are saved this far ahead, so that none given out before a restart is given out again. */
  private static final int REFS_RESERVED = 1000;

  private final TabOwner owner;
  private final Function<EngineKind, PageEngine.Provider> engines;
  private final AtomicReference<@Nullable Runnable> stopSeeding = new AtomicReference<>();
  private final PageState page;
  private final PageEngine.Events events;
  private final AtomicInteger nextRef;
  private volatile @Nullable Frames frames;
  private volatile @Nullable PageScripts scripts;
  private volatile Consumer<Runnable> beforeLeaving = Runnable::run;
  private volatile EngineSettings settings;
  private volatile @Nullable Size fixedSize;
  private volatile @Nullable Size trialSize;
  private volatile @Nullable Path profile;
  private volatile int reservedRefs;
  private volatile boolean closed;

  public EngineHost(
      TabOwner owner,
      Function<EngineKind, PageEngine.Provider> engines,
      PageState page,
      PageEngine.Events events,
      JsonNode saved) {
    this.owner = owner;
    this.engines = engines;
    this.page = page;
    this.events = events;
    nextRef = new AtomicInteger(saved.path("refs").asInt(1));
    reservedRefs = nextRef.get() + (saved.has("refs") ? 0 : REFS_RESERVED);
    settings = EngineSettings.of(saved);
    fixedSize = saved.hasNonNull("size") ? Size.parse(saved.get("size").asText()) : null;
  }

  public ObjectNode saved() {
    return settings
        .saved()
        .put("copied", profile != null)
        .put("refs", reservedRefs)
        .put("size", Objects.toString(fixedSize, null));
  }

  public EngineSettings settings() {
    return settings;
  }

  /** Empty while the tab waits to be used, after a restart or a crash. */
  public Optional<Frames> live() {
    return closed
        ? Optional.empty()
        : Optional.ofNullable(frames).filter(live -> live.engine().isAlive());
  }

  /** The latest engine's frames. If it has crashed, using them says so. */
  public Frames frames() {
    return requireNonNull(frames);
  }

  /** The latest engine's scripts. */
  public PageScripts scripts() {
    return requireNonNull(scripts);
  }

  /** As {@link PageScripts#beforeLeaving}, for each later engine. */
  public void beforeLeaving(Consumer<Runnable> work) {
    beforeLeaving = work;
  }

  /**
   * Measures what runs of the pages at an address, if they are this machine's. WebView's profiler
   * slows every page, and so is only for a checkout.
   */
  public void measureFor(String address) {
    if (scripts instanceof PageScripts present
        && HttpUrl.parse(address) instanceof HttpUrl url
        && (Loopback.isHost(url.host()) || Network.isProject(url))
        && (present.isV8() || Git.tracks(owner.root()))) present.measure();
  }

  public boolean hasChromium(Caller caller) {
    // A desk for terminals only has no WebView, and chooses no engine by itself.
    return Stream.of(EngineKind.values())
        .allMatch(kind -> engines.apply(kind).isInstalled(caller.env()));
  }

  /** Whether the page may be left: it has no objection, or that was overruled. */
  public boolean mayLeave() {
    return live()
            .flatMap(now ->
                now.ask(now.top(), "objectsToLeaving", Json.object(), Boolean.class).ifKnown())
            .filter(objects -> objects)
            .isEmpty()
        || events.dialog("beforeunload", "", "") != null;
  }

  /**
   * Asks, as a browser does, before a form is sent again. It throws unless the person or the step's
   * {@code dialog} agrees.
   */
  public void confirmResend() {
    if (events.dialog("confirm", "That page is the answer to a form. Send the form again?", "")
        == null)
      throw new Failure(
          ErrorCode.BLOCKED,
          "That would send a form again, so nothing was done. \"dialog\": \"accept\" sends it, and \"url\" loads the address without it.");
  }

  /**
   * Whether the tab runs on a copy of a Chrome profile, which shares nothing with the owner's other
   * tabs.
   */
  public boolean usesProfile() {
    return profile != null;
  }

  /** Has the next document find the storage that this script leaves. */
  public void seed(String script) {
    if (stopSeeding.getAndSet(null) instanceof Runnable stop) stop.run();
    stopSeeding.set(frames().engine().beforeDocuments(script));
  }

  public void documentArrived() {
    if (!page.document().loadedUrl.equals("about:blank")
        && stopSeeding.getAndSet(null) instanceof Runnable stop) stop.run();
  }

  /** How the tab stands, for the record of a step. */
  public Effect.Began began() {
    return new Effect.Began(
        page.shownAddress(),
        requireNonNullElse(fixedSize, frames == null ? DEFAULT_SIZE : frames.engine().size()),
        page.traffic().mocks().json(),
        Instant.now());
  }

  public boolean hasStarted() {
    return frames != null;
  }

  /** Starts an engine in place of any that the tab has. If that fails, it keeps the old one. */
  public synchronized void start(EngineSettings wanted, Map<String, String> env) {
    if (profile != null && wanted.kind() != EngineKind.CHROMIUM)
      throw new Failure(
          ErrorCode.WRONG_ENGINE,
          "This tab runs on a copy of a Chrome profile, which WebView cannot use. Open another tab.");
    Optional<PageEngine> old = Optional.ofNullable(frames).map(Frames::engine);
    old.flatMap(engine -> engine.capability(SeparateStorage.class))
        .ifPresent(SeparateStorage::syncCookies);
    String url = page.document().url;
    if (wanted.mobile() && fixedSize == null) fixedSize = PHONE_SIZE;
    create(engines.apply(wanted.kind()), env);
    settings = wanted;
    old.ifPresent(PageEngine::close);
    if (wanted.kind() == EngineKind.WEBVIEW) page.traffic().writes().allow();
    page.document().loading = false;
    // The new engine's blank page is not a place that the tab went to.
    page.document().url = url;
    frames().engine().emulate(wanted.colorScheme(), wanted.mobile());
    if (page.traffic().isOffline()) frames().engine().setOffline(true);
    if (closed) close();
    owner.save();
  }

  /**
   * Starts the engine that an address gets under these settings, or WebView where auto chose a
   * Chromium that does not start.
   */
  public void startFor(String address, EngineSettings given, Call call) {
    EngineSettings wanted = given.forAddress(address, () -> hasChromium(call.caller()));
    try {
      start(wanted, call.caller().env());
    } catch (Failure failure) {
      if (!failure.is(ErrorCode.NO_ENGINE)
          || !wanted.auto()
          || wanted.mobile()
          || wanted.kind() != EngineKind.CHROMIUM) throw failure;
      call.reply().add(Reply.Section.DESK, "The page is on WebView. " + failure.getMessage());
      if (live().isEmpty()) start(wanted.on(EngineKind.WEBVIEW), call.caller().env());
    }
  }

  /** Takes the engine that another tab's page made for its popup. */
  public void startAsPopup(EngineHost opener, PageEngine.Source source) {
    settings = new EngineSettings(opener.settings.kind(), opener.settings.auto(), null, false);
    profile = opener.profile;
    create(source, Map.of());
  }

  private void create(PageEngine.Source source, Map<String, String> env) {
    Injected injected = Injected.fresh(nextRef);
    frames =
        new Frames(
            source.create(
                new PageEngine.Setup(
                    page.network().folder().resolve("storage"),
                    requireNonNullElse(fixedSize, DEFAULT_SIZE),
                    injected,
                    page.traffic(),
                    events,
                    env,
                    profile)),
            injected);
    PageScripts made =
        new PageScripts(frames().engine().devTools(), page.traffic(), injected.name());
    made.beforeLeaving(beforeLeaving);
    scripts = made;
    owner.changed();
  }

  /** Changes what the present engine emulates. A phone brings its size, unless one is fixed. */
  public void emulate(EngineSettings wanted) {
    if (wanted.mobile() != settings.mobile()
        && (wanted.mobile() ? fixedSize == null : PHONE_SIZE.equals(fixedSize))) {
      fixedSize = wanted.mobile() ? PHONE_SIZE : null;
      frames().engine().resize(requireNonNullElse(fixedSize, DEFAULT_SIZE));
    }
    frames().engine().emulate(wanted.colorScheme(), wanted.mobile());
    settings = wanted;
    owner.save();
  }

  public void useProfile(Path approved) {
    profile = approved;
    settings = EngineSettings.named(EngineKind.CHROMIUM);
  }

  public Optional<Size> fixedSize() {
    return Optional.ofNullable(trialSize).or(() -> Optional.ofNullable(fixedSize));
  }

  /**
   * Holds views to a size for a moment, or for null no longer. It is never saved, so a restart
   * meanwhile does not keep it.
   */
  public void holdSize(@Nullable Size size) {
    trialSize = size;
    owner.changed();
  }

  public void fixSize(@Nullable Size size) {
    fixedSize = size;
    owner.save();
  }

  /** Saves the tab before a reply says that its mocks, headers or connection have changed. */
  public void saveNow() {
    owner.saveNow();
  }

  /** Before a reply with refs leaves. */
  public void reserveRefs() {
    if (nextRef.get() + REFS_RESERVED / 2 <= reservedRefs) return;
    reservedRefs = nextRef.get() + REFS_RESERVED;
    owner.saveNow();
  }

  public void close() {
    closed = true;
    if (frames instanceof Frames last) last.engine().close();
  }
}
