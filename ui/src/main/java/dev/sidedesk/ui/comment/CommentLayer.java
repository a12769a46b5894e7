package dev.sidedesk.ui.comment;

import static dev.sidedesk.ui.look.Parts.*;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.comment.Comment;
import dev.sidedesk.comment.Comments;
import dev.sidedesk.page.Box;
import dev.sidedesk.tab.Tab;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.geometry.Bounds;
import javafx.scene.control.Button;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** The pins of one tab's comments, and the one box that is open over it. */
public final class CommentLayer extends Pane {
  private final Comments comments;
  private final Tab tab;
  private final Function<Comment, Optional<Box>> place;
  private final Runnable onClosed;
  private final Map<String, Button> pins = new HashMap<>();
  private @Nullable CommentBox box;
  private @Nullable Comment reading;
  private Box anchor = new Box(0, 0, 0, 0);

  /**
   * {@code place} says where in this layer a comment's subject is. A pin with no place waits in the
   * corner.
   */
  public CommentLayer(
      Comments comments, Tab tab, Function<Comment, Optional<Box>> place, Runnable onClosed) {
    this.comments = comments;
    this.tab = tab;
    this.place = place;
    this.onClosed = onClosed;
    setPickOnBounds(false);
    setMinSize(0, 0);
    setPrefSize(0, 0);
  }

  /** Brings the pins up to date, in place and in state. */
  public void refresh() {
    int waiting = 0;
    for (Comment comment : comments.all()) {
      if (!comment.tab().equals(tab.id())) continue;
      Optional<Box> at = place.apply(comment);
      Button pin = pins.computeIfAbsent(comment.id(), _ -> pin(comment));
      String state =
          comment.resolved()
              ? "resolved"
              : comment.thread().getLast().fromPerson() ? "sent" : "answered";
      if (!pin.getStyleClass().contains(state)) pin.getStyleClass().setAll("button", "pin", state);
      pin.setVisible(at.isPresent() || !comment.resolved() || comment.subject().ref().isEmpty());
      if (at.isPresent())
        pin.relocate(
            Math.clamp(at.get().x() + at.get().width() - 12, 0, Math.max(0, getWidth() - 28)),
            Math.max(0, at.get().y() - 18));
      else if (pin.isVisible()) pin.relocate(getWidth() - 44, 10 + 30 * waiting++);
      if (box != null
          && reading != null
          && reading.number() == comment.number()
          && !reading.equals(comment)) {
        reading = comment;
        box.show(comment);
      }
    }
  }

  private Button pin(Comment comment) {
    Button pin =
        named(
            button(Integer.toString(comment.number()), () -> read(comment.id())),
            "Comment " + comment.number());
    getChildren().addFirst(pin);
    return pin;
  }

  private void read(String id) {
    Comment comment = comments.get(id);
    Bounds pin = requireNonNull(pins.get(id)).getBoundsInParent();
    CommentBox opened =
        new CommentBox(
            "Comment " + comment.number() + (comment.resolved() ? " · resolved" : ""),
            words -> comments.followUp(id, words),
            this::close);
    opened.show(comment);
    if (open(opened, new Box(pin.getMinX(), pin.getMinY(), pin.getWidth(), pin.getHeight())))
      reading = comment;
  }

  /**
   * Opens the box for a new comment. The subject and its picture are asked for off the FX thread,
   * when it is sent.
   */
  public void write(
      String title,
      Box near,
      Supplier<Comment.Subject> subject,
      Function<Comment.Subject, byte @Nullable []> picture) {
    open(
        new CommentBox(
            title,
            words -> {
              Comment.Subject about = subject.get();
              comments.add(tab.id(), tab.detail(), about, words, picture.apply(about));
            },
            this::close),
        near);
  }

  /** Whether the open box holds words that another must not replace. */
  boolean isWriting() {
    return box != null && box.hasWords();
  }

  private boolean open(CommentBox opened, Box near) {
    if (box != null && box.hasWords()) {
      box.focus();
      return false;
    }
    getChildren().remove(box);
    box = opened;
    reading = null;
    anchor = near;
    getChildren().add(opened);
    opened.applyCss();
    opened.focus();
    return true;
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    if (box == null) return;
    double height = box.prefHeight(CommentBox.WIDTH);
    double below = anchor.y() + anchor.height() + 8;
    double top = below + height < getHeight() ? below : anchor.y() - height - 8;
    box.resizeRelocate(
        Math.max(8, Math.min(anchor.x(), getWidth() - CommentBox.WIDTH - 8)),
        Math.max(8, Math.min(top, getHeight() - height - 8)),
        CommentBox.WIDTH,
        height);
  }

  public void close() {
    getChildren().remove(box);
    box = null;
    reading = null;
    refresh();
    onClosed.run();
  }
}
