package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A Chromium page for the person. Chromium sends a picture only when it has changed, and only while
 * someone watches.
 */
final class Screencast implements PageMirror {
  /** For this long after the person's input, pictures come as fast as the page draws them. */
  private static final long LIVELY_NANOS = 1_500_000_000;

  /** How long a thumbnail goes without pictures. */
  private static final long PAUSE_MILLIS = 300;

  private final PageSession session;
  private final InputDispatcher input;
  private final Supplier<Size> size;
  private final Runnable onWatched;
  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
  private final Set<Runnable> glancers = ConcurrentHashMap.newKeySet();
  private volatile String newest = "";
  private volatile double zoom = 1;
  private volatile long lastInput = System.nanoTime() - LIVELY_NANOS;
  private final Glide glide;
  private boolean paused;
  private boolean sentSincePause;

  Screencast(PageSession session, InputDispatcher input, Supplier<Size> size, Runnable onWatched) {
    this.onWatched = onWatched;
    this.session = session;
    this.input = input;
    this.size = size;
    glide = new Glide((at, by) -> used().wheel(at, by.x(), by.y(), 0));
  }

  void frame(JsonNode event) {
    String picture = event.path("data").asText();
    zoom = event.at("/metadata/pageScaleFactor").asDouble(1);
    // Input has Chromium draw, whether or not anything changes.
    boolean changed = !picture.equals(newest);
    synchronized (this) {
      sentSincePause = !paused;
    }
    if (changed) {
      pause();
      newest = picture;
      watchers.forEach(Runnable::run);
    }
    // The next picture comes after this, which so sets the pace.
    CompletableFuture.delayedExecutor(
            System.nanoTime() - lastInput < LIVELY_NANOS ? 0 : 60, TimeUnit.MILLISECONDS)
        .execute(() ->
            session.tell(
                "Page.screencastFrameAck",
                Json.object().put("sessionId", event.path("sessionId").asInt())));
  }

  /**
   * Stops a thumbnail's pictures for a moment, unless it still waits for one. Chromium draws a
   * picture of each frame even if it sends none, which slows an agent's steps.
   */
  synchronized void pause() {
    if (!isWatched() || !isSmall() || !sentSincePause) return;
    sentSincePause = false;
    paused = true;
    resume();
    CompletableFuture.delayedExecutor(PAUSE_MILLIS, TimeUnit.MILLISECONDS).execute(this::restart);
  }

  @Override
  public Size size() {
    return size.get();
  }

  @Override
  public synchronized Runnable watch(Runnable changed) {
    onWatched.run();
    watchers.add(changed);
    restart();
    changed.run();
    return () -> unwatch(changed);
  }

  @Override
  public synchronized Runnable glance(Runnable changed) {
    glancers.add(changed);
    return watch(changed);
  }

  private boolean isSmall() {
    return glancers.size() == watchers.size();
  }

  private synchronized void unwatch(Runnable changed) {
    glancers.remove(changed);
    if (watchers.remove(changed)) restart();
  }

  private synchronized void restart() {
    paused = false;
    resume();
  }

  @Override
  public @Nullable Shot shot() {
    return newest.isEmpty() ? null : new Jpeg(Base64.getDecoder().decode(newest));
  }

  /** A phone shows a page that was made for wide screens at a smaller scale. */
  private Point inPage(Point at) {
    return new Point(at.x() / zoom, at.y() / zoom);
  }

  @Override
  public void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    used().pointer(motion, inPage(at), button, clicks, modifiers);
  }

  @Override
  public void wheel(Point at, double right, double down) {
    scroll(at, right, down, 0, false);
  }

  @Override
  public void press(Key key) {
    used().press(key);
  }

  @Override
  public void insert(String text) {
    used().insert(text);
  }

  @Override
  public void keyDown(Key key, boolean repeats) {
    used().keyDown(key, repeats);
  }

  @Override
  public void keyUp(Key key) {
    used().keyUp(key);
  }

  @Override
  public void compose(String text, int caret) {
    used().compose(text, caret);
  }

  @Override
  public void scroll(Point at, double right, double down, int modifiers, boolean glides) {
    if (glides) glide.add(inPage(at), right, down);
    else used().wheel(inPage(at), right, down, modifiers);
  }

  @Override
  public void drag(DragPhase phase, Point at, Dragged dragged) {
    used().dragIn(phase, inPage(at), dragged);
  }

  private InputDispatcher used() {
    lastInput = System.nanoTime();
    return input;
  }

  boolean isWatched() {
    return !watchers.isEmpty();
  }

  /**
   * Chromium refuses to start while a page is between documents, so this is asked again at each.
   */
  synchronized void resume() {
    ObjectNode params = Json.object().put("format", "jpeg").put("quality", 92);
    session.tell("Page.stopScreencast", Json.object());
    if (isWatched() && !paused)
      session.tell(
          "Page.startScreencast",
          isSmall()
              ? params.put("quality", 80).put("maxWidth", 720).put("maxHeight", 720)
              : params);
  }
}
