package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.clip;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.item;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.withItems;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.desk.owner.Control;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desktop.DesktopTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.Mirror;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.util.Collections;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A desktop in the window, with the controls that pause or restrict agents on it. */
final class DesktopBody implements TabBody {
  private final DesktopTab tab;
  private final Owner owner;
  private final WindowCommands window;
  private final Label title = label("", "strong");
  private final Label state = label("", "muted", "small-text");
  private final Label absence = paragraph("", "muted");
  private final Button takeOver;
  private final MenuButton control =
      iconic(new MenuButton(), Feather.SHIELD, "Control this desktop");
  private final ScaledPane scaled = new ScaledPane(this::fit);
  private final StackPane stack = new StackPane(scaled);
  private final VBox absent;
  private final CommentLayer layer;
  private @Nullable MirrorView view;
  private boolean attached;
  private Deadline noted = Deadline.in(0);

  DesktopBody(DesktopTab tab, Owner owner, WindowCommands window) {
    this.tab = tab;
    this.owner = owner;
    this.window = window;
    layer = new CommentLayer(owner.comments(), tab, _ -> CommentLayer.PinPlaces.NONE, this::focus);
    layer.widthProperty().addListener(_ -> layer.refresh());
    absent = new VBox(10, absence, button("Connect again", this::connect));
    absent.setAlignment(Pos.CENTER);
    stack.getChildren().addAll(absent, layer);
    clip(stack);
    state.setMinWidth(Region.USE_PREF_SIZE);
    takeOver =
        button(
            "Take over",
            () -> {
              setControl(Control.PAUSED);
              focus();
            },
            "small");
    withItems(control, this::controlItems);
    scaled.holder().addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> noteInput());
    scaled.holder().addEventFilter(KeyEvent.KEY_PRESSED, _ -> noteInput());
  }

  /**
   * Records only that the person acted. OCR cannot tell a password's field, so what they type is
   * never passed on.
   */
  private void noteInput() {
    if (!noted.passed()) return;
    noted = Deadline.in(10);
    owner.personDid(tab, () -> "used this desktop's mouse or keyboard");
  }

  private List<MenuItem> controlItems() {
    List<MenuItem> items = WindowActions.controlChoices(owner.control(tab), this::setControl);
    Collections.addAll(items, new SeparatorMenuItem(), item("Stop this desktop…", this::stop));
    return items;
  }

  private void stop() {
    String words = "The tab closes, and what it started ends.";
    window
        .actions()
        .confirm(true, "Stop this desktop?", words, "Stop", () -> setControl(Control.STOPPED));
  }

  private void setControl(Control wanted) {
    window.actions().inBackground(() -> owner.setControl(tab, wanted));
  }

  private void connect() {
    absence.setText("Connecting…");
    Fx.inBackground(() -> tab.connect(Deadline.in(0)), absence::setText);
  }

  @Override
  public List<Node> tools() {
    return List.of(title, spring(), state, takeOver, control);
  }

  @Override
  public Node content() {
    return stack;
  }

  @Override
  public void setAttached(boolean now) {
    attached = now;
    if (now && tab.mirror().isEmpty()) connect();
    refresh();
  }

  @Override
  public void refresh() {
    Mirror mirror = tab.mirror().orElse(null);
    if (view != null && !view.mirror().equals(mirror)) {
      view.setAttached(false);
      view = null;
      scaled.holder().getChildren().clear();
      absence.setText("The desktop's display is gone.");
    }
    if (view == null && mirror != null) {
      view = named(new MirrorView(mirror, this::fit), "Desktop");
      Parts.tag(view, "Desktop " + tab.id());
      scaled.holder().getChildren().add(view);
    }
    if (view != null) view.setAttached(attached);
    absent.setVisible(view == null);
    title.setText(tab.title());
    shown(takeOver, owner.control(tab) == Control.OPEN);
    layer.refresh();
    fit();
  }

  private void fit() {
    if (view == null || scaled.getWidth() < 100) return;
    double factor = scaled.fit(view.mirror().size(), 1);
    state.setText(Wording.scaled(view.mirror().size(), factor));
  }

  @Override
  public void focus() {
    if (view != null) view.requestFocus();
  }

  @Override
  public void comment() {
    Mirror.Shot shot = view == null ? null : view.mirror().shot();
    layer.write(
        "This desktop",
        new Box(stack.getWidth(), 0, 0, 0),
        () -> Comment.Subject.WHOLE_TAB,
        _ -> shot instanceof Mirror.Raster raster ? Pictures.withinLimit(raster.image()) : null);
  }

  @Override
  public boolean perform(Shortcut shortcut) {
    return false;
  }

  @Override
  public void flash(Point where) {
    scaled.flash(where);
  }

  @Override
  public void showComment(Comment comment) {
    layer.read(comment.id());
  }
}
