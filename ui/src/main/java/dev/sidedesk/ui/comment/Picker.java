package dev.sidedesk.ui.comment;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.person.Picking;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.fx.WorkQueue;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Lies over a page while the person picks what to comment on, and keeps their pointer and keys from
 * it.
 */
public final class Picker extends Pane {
  private final PageTab tab;
  private final CommentLayer layer;
  private final Node page;
  private final Region outline = styled(new Region(), "outline");
  private final Label name = label("", "hint");
  private final WorkQueue queue = new WorkQueue();
  private final WorkQueue hovers = queue.latestOnly();
  private Point2D pointer = new Point2D(200, 120);
  private Point2D pressed = Point2D.ZERO;
  private boolean chosen;
  private final Label advice = label("", "hint");
  private final Button whole;

  /** What gets the element in place of a new comment. */
  private @Nullable Consumer<Supplier<Comment.Subject>> taker;

  /** {@code page} is the node whose own coordinates are the viewport's. */
  public Picker(PageTab tab, Node page, CommentLayer layer) {
    this.tab = tab;
    this.page = page;
    this.layer = layer;
    named(this, "Pick an element: arrow keys move, Enter picks, Escape leaves");
    setFocusTraversable(true);
    setCursor(Cursor.CROSSHAIR);
    setMinSize(0, 0);
    setPrefSize(0, 0);
    setPickOnBounds(true);
    outline.setManaged(false);

    Runnable wholePage =
        () ->
            choose("The whole page", new Box(getWidth(), 0, 0, 0), () -> Comment.Subject.WHOLE_TAB);
    whole = button("Whole page", wholePage, "small");
    HBox help = row("help", advice, whole);
    help.layoutXProperty().bind(widthProperty().subtract(help.widthProperty()).divide(2));
    help.layoutYProperty().bind(heightProperty().subtract(44));
    getChildren().addAll(outline, name, help);
    setOnMouseMoved(event -> hover(new Point2D(event.getX(), event.getY())));
    setOnMousePressed(event -> pressed = new Point2D(event.getX(), event.getY()));
    setOnMouseDragged(event -> {
      if (!layer.isWriting() && taker == null) mark(area(event), "");
    });
    setOnMouseReleased(this::released);
    setOnScroll(event -> page.fireEvent(event.copyFor(page, page)));
    setOnKeyPressed(this::key);
  }

  /** Starts or ends picking. */
  public void setActive(boolean active) {
    setVisible(active);
    chosen = false;
    outline.setVisible(false);
    name.setVisible(false);
    taker = null;
    advice.setText("Click an element or drag an area");
    shown(whole, true);
    if (active) requestFocus();
  }

  /** Starts picking one element, which goes to {@code then} and gets no comment. */
  public void pickFor(Consumer<Supplier<Comment.Subject>> then) {
    setActive(true);
    taker = then;
    advice.setText("Click an element to inspect it");
    shown(whole, false);
  }

  private Point inPage(Point2D point) {
    Point2D inside = page.sceneToLocal(localToScene(point));
    return new Point(inside.getX(), inside.getY());
  }

  /** A box of the viewport in this pane's coordinates, which are also the comment layer's. */
  public Box overPage(Box box) {
    Bounds bounds =
        sceneToLocal(
            page.localToScene(new BoundingBox(box.x(), box.y(), box.width(), box.height())));
    return new Box(bounds.getMinX(), bounds.getMinY(), bounds.getWidth(), bounds.getHeight());
  }

  private Box area(MouseEvent event) {
    return new Box(
        Math.min(pressed.getX(), event.getX()),
        Math.min(pressed.getY(), event.getY()),
        Math.abs(event.getX() - pressed.getX()),
        Math.abs(event.getY() - pressed.getY()));
  }

  /** Asks the page off the FX thread. The answer is dropped if picking has ended meanwhile. */
  private <T> void ask(WorkQueue lane, Function<Picking, Optional<T>> question, Consumer<T> then) {
    lane.ask(
        () -> tab.picking().flatMap(question),
        answer -> answer.filter(_ -> isVisible()).ifPresent(then));
  }

  private void hover(Point2D point) {
    pointer = point;
    Point at = inPage(point);
    if (!chosen)
      ask(
          hovers,
          picking -> picking.under(at),
          picked -> {
            if (!chosen) mark(overPage(picked.box()), picked.meaning());
          });
  }

  private void mark(Box box, String words) {
    outline.resizeRelocate(box.x() - 2, box.y() - 2, box.width() + 4, box.height() + 4);
    outline.setVisible(true);
    name.setText(Text.cut(words, 60));
    name.setVisible(!words.isEmpty());
    name.relocate(
        Math.max(0, box.x() - 2), box.y() > 28 ? box.y() - 26 : box.y() + box.height() + 6);
  }

  private void released(MouseEvent event) {
    Box area = area(event);
    if (taker != null || area.width() < 8 || area.height() < 8) {
      pick(new Point2D(event.getX(), event.getY()));
      return;
    }
    Point corner = inPage(new Point2D(area.x(), area.y()));
    Point end = inPage(new Point2D(area.x() + area.width(), area.y() + area.height()));
    Box inPage = new Box(corner.x(), corner.y(), end.x() - corner.x(), end.y() - corner.y());
    ask(
        queue,
        picking -> Optional.of(picking.subjectOf(inPage)),
        subject -> choose("This area", area, () -> subject));
  }

  private void pick(Point2D point) {
    Point at = inPage(point);
    ask(
        queue,
        picking -> picking.pick(at),
        picked -> choose(picked.meaning(), overPage(picked.box()), picked.subject()));
  }

  private void choose(String title, Box near, Supplier<Comment.Subject> subject) {
    if (taker != null) {
      taker.accept(subject);
      layer.close();
      return;
    }
    if (!layer.isWriting()) mark(near, "");
    chosen = true;
    layer.write(title, near, subject, tab::pictureOf);
  }

  private void key(KeyEvent event) {
    double step = event.isShiftDown() ? 80 : 16;
    switch (event.getCode()) {
      case ESCAPE -> layer.close();
      case ENTER -> pick(pointer);
      case LEFT -> hover(pointer.add(-step, 0));
      case RIGHT -> hover(pointer.add(step, 0));
      case UP -> hover(pointer.add(0, -step));
      case DOWN -> hover(pointer.add(0, step));
      default -> {
        return;
      }
    }
    event.consume();
  }
}
