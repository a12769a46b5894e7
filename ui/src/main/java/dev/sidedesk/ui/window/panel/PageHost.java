package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.named;

import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.chromium.RemotePage;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.ui.mirror.ChromiumPerson;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.mirror.PageGestures;
import dev.sidedesk.ui.webview.EmbeddedPage;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.InputEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/**
 * Shows the view of a tab's engine: a WebView, or a mirror of Chromium. The page fills the host,
 * unless a size was set: then it keeps that size, and is scaled down to fit.
 */
final class PageHost {
  private static final List<Double> ZOOMS =
      List.of(0.5, 0.67, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0);

  private final PageTab tab;
  private final PageMenus menus;
  private final Runnable onResized;
  private final Runnable onDrawn;
  private final ScaledPane frame = new ScaledPane(this::fit);
  private final Ticker ticker = new Ticker(16, this::tick);
  private @Nullable PageEngine engine;
  private @Nullable EmbeddedPage embedded;
  private @Nullable PageGestures gestures;
  private @Nullable Node page;
  private String absence = "This page loads when it is next used.";
  private double zoom = 1;
  private double scale = 1;
  private boolean attached;

  /** Whether the click under way opened a link in a new tab, and so is not the page's. */
  private boolean tookClick;

  /**
   * {@code onResized} runs after the page was fitted to the host, and {@code onDrawn} after it has
   * changed its picture.
   */
  PageHost(PageTab tab, PageMenus menus, Runnable onResized, Runnable onDrawn) {
    this.tab = tab;
    this.menus = menus;
    this.onResized = onResized;
    this.onDrawn = onDrawn;
    frame.holder().addEventFilter(InputEvent.ANY, this::onInput);
  }

  ScaledPane frame() {
    return frame;
  }

  /** The engine's view, whose coordinates are the viewport's; empty while the tab has no engine. */
  Optional<Node> page() {
    return Optional.ofNullable(page);
  }

  /** Why the tab has no engine. */
  String absence() {
    return absence;
  }

  double zoom() {
    return zoom;
  }

  /** The size at which the page is drawn, as a fraction of its own. */
  double scale() {
    return scale;
  }

  /** Zooms in or out by steps, or, for 0, back to 100%. */
  void zoomBy(int steps) {
    zoom =
        steps == 0
            ? 1
            : ZOOMS.get(Math.clamp(ZOOMS.indexOf(zoom) + (long) steps, 0, ZOOMS.size() - 1));
    fit();
  }

  void setAttached(boolean now) {
    attached = now;
    if (page instanceof MirrorView mirror) mirror.setAttached(now);
    if (now) return;
    ticker.stop();
    // A WebView that is in a scene takes itself to be showing.
    frame.holder().getChildren().clear();
  }

  void refresh() {
    if (!showsTabsEngine()) adopt(tab.engine().orElse(null));
    if (page instanceof MirrorView mirror) mirror.setAttached(attached);
    if (page != null && attached && frame.holder().getChildren().isEmpty())
      frame.holder().getChildren().add(page);
    fit();
  }

  private boolean showsTabsEngine() {
    return tab.engine().equals(Optional.ofNullable(engine));
  }

  /** Shows the tab's present engine, which changes when it moves to the other one or crashes. */
  private void adopt(@Nullable PageEngine made) {
    boolean focused = page != null && page.isFocused();
    if (page instanceof MirrorView old) old.setAttached(false);
    if (engine != null && made == null) absence = tab.engineName() + " crashed.";
    frame.holder().getChildren().clear();
    engine = made;
    page = null;
    gestures = null;
    embedded = made == null ? null : made.capability(EmbeddedPage.class).orElse(null);
    if (embedded != null) {
      page = embedded.node();
      embedded.setPersonActs(tab.person()::isActing);
    } else if (made != null
        && made.capability(RemotePage.class).orElse(null) instanceof RemotePage remote) {
      MirrorView view = new MirrorView(remote.mirror(), this::fit);
      PageGestures own = new PageGestures(view, remote.mirror(), tab.view().editing());
      gestures = own;
      page = view;
      remote.setPerson(
          new ChromiumPerson(
              view,
              tab.person()::isActing,
              tab.view().editing(),
              target -> menus.context(target, own),
              new Tooltip()));
    } else {
      return;
    }
    Parts.tag(page, "Page " + tab.id());
    frame.holder().getChildren().add(named(page, "Page"));
    if (focused) page.requestFocus();
  }

  private void onInput(InputEvent event) {
    if (page != null && event.getEventType() == MouseEvent.MOUSE_PRESSED) page.requestFocus();
    if (event instanceof MouseEvent mouse
        && (mouse.getButton() == MouseButton.BACK || mouse.getButton() == MouseButton.FORWARD)) {
      if (mouse.getEventType() == MouseEvent.MOUSE_RELEASED)
        tab.person().goThroughHistory(mouse.getButton() == MouseButton.BACK ? -1 : 1);
      event.consume();
      return;
    }
    if (event instanceof MouseEvent mouse && opensNewTab(mouse)) {
      event.consume();
      return;
    }
    PageInputRecorder.record(event, tab.person(), this::beforeInput);
    if (gestures != null && PageInputRecorder.isPaste(event)) {
      gestures.paste();
      event.consume();
    }
    expectChange();
  }

  /**
   * A mirror's input waits in a queue, so work that asks its page goes there too. Only a WebView,
   * which runs on the FX thread, is asked at once.
   */
  private void beforeInput(Runnable work) {
    if (page instanceof MirrorView mirror) mirror.enqueue(work);
    else if (embedded != null && showsTabsEngine()) work.run();
  }

  /** Looks for a new picture now, and often for a while. */
  void expectChange() {
    if (attached) ticker.wake();
  }

  void fit() {
    if (engine != null
        && attached
        && !tab.isClosed()
        && frame.getWidth() >= 100
        && frame.getHeight() >= 100) {
      Size size =
          tab.fixedSize()
              .orElse(new Size((int) (frame.getWidth() / zoom), (int) (frame.getHeight() / zoom)));
      if (!size.equals(engine.size())) engine.resize(size);
      scale = frame.fit(size, zoom);
      if (page instanceof MirrorView view && frame.getScene() != null) {
        double density = Math.max(1, zoom * frame.getScene().getWindow().getOutputScaleX());
        view.setDensity(density);
        engine.capability(RemotePage.class).ifPresent(remote -> remote.setDensity(density));
      }
      ticker.wake();
    }
    onResized.run();
  }

  /** WebView draws only on a pulse, and asks for none. */
  private boolean tick() {
    boolean dirty =
        page instanceof MirrorView mirror
            ? mirror.takeChanged()
            : embedded != null && embedded.isDirty();
    if (!dirty) return false;
    Platform.requestNextPulse();
    onDrawn.run();
    return true;
  }

  /**
   * WebView would follow a link in place on a middle click or a Ctrl+click. Chromium opens a tab by
   * itself.
   */
  private boolean opensNewTab(MouseEvent mouse) {
    if (mouse.getEventType() == MouseEvent.MOUSE_PRESSED) {
      boolean asks =
          mouse.getButton() == MouseButton.MIDDLE
              || (mouse.getButton() == MouseButton.PRIMARY && mouse.isShortcutDown());
      Optional<String> link =
          asks && embedded != null && showsTabsEngine()
              ? tab.picking()
                  .flatMap(picking -> picking.linkAt(new Point(mouse.getX(), mouse.getY())))
              : Optional.empty();
      link.ifPresent(menus::openBehind);
      tookClick = link.isPresent();
    }
    return tookClick && mouse.getButton() != MouseButton.NONE;
  }
}
