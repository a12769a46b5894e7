package dev.sidedesk.ui.preview;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.clip;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.tab.Mirror;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.terminal.screen.Emulator;
import dev.sidedesk.terminal.screen.ScreenFrame;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.QuietWindows;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.look.SymbolLabel;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.mirror.Feed;
import dev.sidedesk.ui.terminal.Painter;
import dev.sidedesk.ui.terminal.TerminalAccess;
import dev.sidedesk.ui.webview.EmbeddedPage;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Cursor;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Background;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.transform.Scale;
import javafx.stage.Popup;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * A small live picture that stays on top and never has the keyboard. It draws only when its tab has
 * changed. FX thread only.
 */
public final class Preview {
  private static final double RATIO = 0.625;
  private static final int MOST_DEFERRED = 3;

  private final Popup popup = new Popup();
  private final VBox root = styled(new VBox(), "preview");
  private final Label project = label("", "strong", "small-text");
  private final SymbolLabel title = new SymbolLabel("muted", "small-text");
  private final Button attention = button("", () -> {}, "attention");
  private final Label waiting = label("", "badge", "unread");
  private final Label action = label("", "small-text");
  private final ImageView page = new ImageView();
  private final Painter terminal = new Painter(10);
  private final Scale terminalFit = new Scale();
  private final Pane picture = new Pane(page, terminal.canvas());
  private final Ticker ticker = new Ticker(150, this::tick);
  private final AtomicBoolean printed = new AtomicBoolean();
  private @Nullable TerminalAccess screen;
  private Runnable unwatch = () -> {};
  private @Nullable Tab tab;
  private boolean stale;
  private int deferred;
  private @Nullable Feed feed;
  private Point2D grip = Point2D.ZERO;
  private Point2D pressed = Point2D.ZERO;
  private boolean dragged;
  private boolean resizing;

  public Preview(Optional<Rectangle2D> saved, Consumer<Tab> expand, Runnable hide) {
    Runnable open =
        () -> {
          if (tab != null) expand.accept(tab);
        };
    Button corner = icon(Feather.MOVE, "Resize the preview", () -> {});
    corner.setCursor(Cursor.SE_RESIZE);
    // The press decides what a drag does, since a quick pointer leaves the corner behind.
    root.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> resizing = false);
    corner.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> resizing = true);
    root.addEventFilter(
        MouseEvent.MOUSE_DRAGGED,
        event -> {
          if (!resizing) return;
          dragged = true;
          setWidth(event.getScreenX() - popup.getX() + 14);
          event.consume();
        });
    project.setMinWidth(Region.USE_PREF_SIZE);
    attention.setOnAction(_ -> expand.accept((Tab) attention.getUserData()));
    attention.setGraphic(new FontIcon(Feather.BELL));
    attention.setMinWidth(0);
    attention.setMaxWidth(Double.MAX_VALUE);
    shown(attention, false);
    shown(waiting, false);
    waiting.setMinWidth(Region.USE_PREF_SIZE);
    root.getChildren()
        .addAll(
            row(
                "head",
                project,
                title,
                spring(),
                waiting,
                icon(Feather.MAXIMIZE_2, "Open the window", open),
                icon(Feather.X, "Hide the preview", hide)),
            picture,
            attention,
            row("foot", action, spring(), corner));
    Look.dress(root);
    clip(picture);
    page.setPreserveRatio(true);
    page.setSmooth(true);
    terminal.canvas().getTransforms().add(terminalFit);
    root.setOnMousePressed(event -> {
      pressed = new Point2D(event.getScreenX(), event.getScreenY());
      grip = pressed.subtract(popup.getX(), popup.getY());
      dragged = false;
    });
    root.setOnMouseDragged(event -> {
      dragged |= pressed.distance(event.getScreenX(), event.getScreenY()) > 4;
      if (!dragged) return;
      popup.setX(event.getScreenX() - grip.getX());
      popup.setY(event.getScreenY() - grip.getY());
    });
    root.setOnMouseReleased(_ -> {
      if (!dragged) open.run();
    });
    popup.getContent().add(root);
    popup.setHideOnEscape(false);
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    Rectangle2D bounds =
        saved.orElse(new Rectangle2D(screen.getMaxX() - 384, screen.getMaxY() - 308, 360, 0));
    popup.setX(bounds.getMinX());
    popup.setY(bounds.getMinY());
    setWidth(bounds.getWidth());
  }

  public Window window() {
    return popup;
  }

  private void setWidth(double wanted) {
    double width = Math.round(Math.clamp(wanted, 220, 900));
    root.setMinWidth(width);
    root.setMaxWidth(width);
    root.setPrefWidth(width);
    picture.setPrefSize(width - 2, Math.rint(width * RATIO));
    picture.setMinSize(0, 0);
    page.setFitWidth(width - 2);
    page.setFitHeight(picture.getPrefHeight());
    stale = true;
    if (popup.isShowing()) ticker.wake();
  }

  public void show(Tab shown, String projectName, @Nullable StepRecord last) {
    project.setText(Text.cut(projectName, 24));
    title.setText(shown.title());
    action.setText(
        last == null
            ? ""
            : Wording.forPerson(
                last.words() + (last.problem() == null ? "" : ": " + last.problem())));
    action.getStyleClass().remove("problem");
    if (last != null && last.problem() != null) action.getStyleClass().add("problem");
    if (!shown.equals(tab)) {
      unwatch.run();
      unwatch =
          shown instanceof TerminalTab running
              ? running.session().watch(() -> printed.set(true))
              : () -> {};
      tab = shown;
      screen = shown instanceof TerminalTab running ? new TerminalAccess(running) : null;
      stale = true;
      page.setImage(null);
      terminal.canvas().setVisible(shown instanceof TerminalTab);
      picture.setBackground(
          shown instanceof TerminalTab ? Background.fill(terminal.background()) : null);
      Fx.after(
          150,
          () -> {
            if (popup.isShowing()) ticker.wake();
          });
    }
    follow(Feed.mirrorOf(shown).orElse(null));
    if (!popup.isShowing()) QuietWindows.show(popup);
  }

  /** Names a tab that wants the person to look, whichever is pictured; null for none. */
  public void setMarked(@Nullable Tab marked) {
    shown(attention, marked != null);
    attention.setUserData(marked);
    if (marked != null)
      named(attention, "Needs attention")
          .setText(marked.title() + ": " + Wording.attention(marked));
  }

  private void follow(@Nullable Mirror mirror) {
    if (Objects.equals(mirror, feed == null ? null : feed.mirror())) return;
    if (feed != null) feed.stop();
    feed = mirror == null ? null : new Feed(mirror, 150, this::setPicture);
    stale = true;
  }

  private void setPicture(Image shot) {
    page.setImage(shot);
    page.setLayoutX(Math.max(0, (picture.getPrefWidth() - page.getLayoutBounds().getWidth()) / 2));
  }

  public void hide() {
    unwatch.run();
    tab = null;
    screen = null;
    follow(null);
    ticker.stop();
    popup.hide();
  }

  private void paint(ScreenFrame frame) {
    terminal.paint(frame);
    double scale =
        Math.min(
            picture.getPrefWidth() / terminal.canvas().getWidth(),
            picture.getPrefHeight() / terminal.canvas().getHeight());
    terminalFit.setX(scale);
    terminalFit.setY(scale);
  }

  private boolean tick() {
    if (screen != null && (printed.getAndSet(false) || stale)) {
      screen.askFrame(Emulator::frame, this::paint);
    } else if (tab instanceof PageTab open
        && open.engine().orElse(null) instanceof PageEngine engine
        && engine.capability(EmbeddedPage.class).orElse(null) instanceof EmbeddedPage embedded
        && (embedded.isDirty() || stale)) {
      // Pages run on this thread, so a short call is not held up for its picture.
      if (open.isBusy() && ++deferred <= MOST_DEFERRED) return true;
      deferred = 0;
      Image shot =
          embedded.thumbnail(
              Math.min(
                  1,
                  2
                      * Math.min(
                          picture.getPrefWidth() / engine.size().width(),
                          picture.getPrefHeight() / engine.size().height())));
      setPicture(shot);
    } else {
      return false;
    }
    stale = false;
    return true;
  }

  /** Shows how many things wait in the inbox. */
  public void setWaiting(int count) {
    shown(waiting, count > 0);
    named(waiting, count + " in the inbox").setText("" + count);
  }
}
