package dev.sidedesk.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.history.Effect;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Project;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A tab's present engine, and all that the next one is made with. */
final class EngineHost {
  static final Size DEFAULT_SIZE = new Size(1280, 800);
  private static final Size PHONE_SIZE = new Size(390, 844);

  /** Refs are saved this far ahead, so that none given out before a restart is given out again. */
  private static final int REFS_RESERVED = 1000;

  private final Project project;
  private final Pages pages;
  private final AtomicReference<@Nullable Runnable> stopSeeding = new AtomicReference<>();
  private final PageState page;
  private final PageEngine.Events events;
  private final AtomicInteger nextRef;
  private volatile @Nullable Frames frames;
  private volatile EngineSettings settings;
  private volatile @Nullable Size fixedSize;
  private volatile @Nullable Path profile;
  private volatile int reservedRefs;
  private volatile boolean closed;

  EngineHost(
      Project project, Pages pages, PageState page, PageEngine.Events events, JsonNode saved) {
    this.project = project;
    this.pages = pages;
    this.page = page;
    this.events = events;
    nextRef = new AtomicInteger(saved.path("refs").asInt(1));
    reservedRefs = nextRef.get() + (saved.has("refs") ? 0 : REFS_RESERVED);
    settings = EngineSettings.of(saved);
    fixedSize = saved.hasNonNull("size") ? Size.parse(saved.get("size").asText()) : null;
  }

  ObjectNode saved() {
    return settings
        .saved()
        .put("copied", profile != null)
        .put("refs", reservedRefs)
        .put("size", Objects.toString(fixedSize, null));
  }

  EngineSettings settings() {
    return settings;
  }

  /** Empty while the tab waits to be used, after a restart or a crash. */
  Optional<Frames> live() {
    return closed
        ? Optional.empty()
        : Optional.ofNullable(frames).filter(live -> live.engine().isAlive());
  }

  /** The latest engine's frames. If it has crashed, using them says so. */
  Frames frames() {
    return requireNonNull(frames);
  }

  boolean hasChromium(Caller caller) {
    return pages.hasChromium(caller);
  }

  /** Has the next document find the storage that this script leaves. */
  void seed(String script) {
    if (stopSeeding.getAndSet(null) instanceof Runnable stop) stop.run();
    stopSeeding.set(frames().engine().beforeDocuments(script));
  }

  void documentArrived() {
    if (!page.document().loadedUrl.equals("about:blank")
        && stopSeeding.getAndSet(null) instanceof Runnable stop) stop.run();
  }

  /** How the tab stands, for the record of a step. */
  Effect.Began began() {
    return new Effect.Began(
        page.shownAddress(),
        requireNonNullElse(fixedSize, frames == null ? DEFAULT_SIZE : frames.engine().size()),
        page.traffic().mocks().json());
  }

  boolean hasStarted() {
    return frames != null;
  }

  /** Starts an engine in place of any that the tab has. If that fails, it keeps the old one. */
  synchronized void start(EngineSettings wanted, Map<String, String> env) {
    if (profile != null && wanted.kind() != EngineKind.CHROMIUM)
      throw new Failure(
          ErrorCode.WRONG_ENGINE,
          "This tab runs on a copy of a Chrome profile, which WebView cannot use. Open another tab.");
    Optional<PageEngine> old = Optional.ofNullable(frames).map(Frames::engine);
    old.ifPresent(PageEngine::shareCookies);
    String url = page.document().url;
    if (wanted.mobile() && fixedSize == null) fixedSize = PHONE_SIZE;
    create(pages.engines(wanted.kind()), env);
    settings = wanted;
    old.ifPresent(PageEngine::close);
    page.document().loading = false;
    // The new engine's blank page is not a place that the tab went to.
    page.document().url = url;
    frames().engine().emulate(wanted.colorScheme(), wanted.mobile());
    if (page.traffic().isOffline()) frames().engine().setOffline(true);
    if (closed) close();
    project.save();
  }

  /** Takes the engine that another tab's page made for its popup. */
  void startAsPopup(EngineHost opener, PageEngine.Source source) {
    settings = new EngineSettings(opener.settings.kind(), opener.settings.auto(), null, false);
    profile = opener.profile;
    create(source, Map.of());
  }

  private void create(PageEngine.Source source, Map<String, String> env) {
    Injected injected = Injected.fresh();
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
            injected,
            nextRef);
    project.changed();
  }

  /** Changes what the present engine emulates. A phone brings its size, unless one is fixed. */
  void emulate(EngineSettings wanted) {
    if (wanted.mobile() != settings.mobile()
        && (wanted.mobile() ? fixedSize == null : PHONE_SIZE.equals(fixedSize))) {
      fixedSize = wanted.mobile() ? PHONE_SIZE : null;
      frames().engine().resize(requireNonNullElse(fixedSize, DEFAULT_SIZE));
    }
    frames().engine().emulate(wanted.colorScheme(), wanted.mobile());
    settings = wanted;
    project.save();
  }

  void useProfile(Path approved) {
    profile = approved;
    settings = EngineSettings.named(EngineKind.CHROMIUM);
  }

  Optional<Size> fixedSize() {
    return Optional.ofNullable(fixedSize);
  }

  void fixSize(@Nullable Size size) {
    fixedSize = size;
    project.save();
  }

  /** Before a reply with refs leaves. */
  void reserveRefs() {
    if (nextRef.get() + REFS_RESERVED / 2 <= reservedRefs) return;
    reservedRefs = nextRef.get() + REFS_RESERVED;
    project.saveNow();
  }

  void close() {
    closed = true;
    if (frames instanceof Frames last) last.engine().close();
  }
}
