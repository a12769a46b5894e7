package dev.sidedesk.ui.comment;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.named;

import dev.sidedesk.base.Box;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.WorkQueue;
import dev.sidedesk.workflow.flow.Recorder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** The pins of one tab's comments, and the one box that is open over it. */
public final class CommentLayer extends Pane {
  /** Where comments' subjects were found. It is asked on the FX thread, and does not wait. */
  public interface PinPlaces {
    PinPlaces NONE = _ -> Optional.empty();

    /** The box of a comment's subject in the layer's coordinates, if it is in sight. */
    Optional<Box> of(String commentId);
  }

  private final Comments comments;
  private final Tab tab;
  private final Function<List<Comment>, PinPlaces> locate;
  private final WorkQueue queue = new WorkQueue();
  private final WorkQueue refreshes = queue.latestOnly();
  private final Runnable onClosed;
  private final Map<String, Button> pins = new HashMap<>();
  private PinPlaces places = PinPlaces.NONE;
  private @Nullable CommentBox box;
  private @Nullable Comment reading;

  /** What the open box was last filled from. */
  private List<Object> shownAs = List.of();

  private long line = -1;
  private Box anchor = new Box(0, 0, 0, 0);

  /**
   * {@code locate} finds the subjects of all pins at once. It runs off the FX thread, and may wait.
   * The pin of a comment on the whole tab waits in the corner.
   */
  public CommentLayer(
      Comments comments, Tab tab, Function<List<Comment>, PinPlaces> locate, Runnable onClosed) {
    this.comments = comments;
    this.tab = tab;
    this.locate = locate;
    this.onClosed = onClosed;
    setPickOnBounds(false);
    setMinSize(0, 0);
    setPrefSize(0, 0);
  }

  /** Updates the pins' states now, and their places once the tab has answered. */
  public void refresh() {
    layOutPins();
    List<Comment> here = here();
    if (!here.isEmpty()) refreshes.ask(() -> locate.apply(here), this::setPlaces);
  }

  private void setPlaces(PinPlaces found) {
    places = found;
    layOutPins();
  }

  private void layOutPins() {
    List<Comment> here = here();
    pins.entrySet()
        .removeIf(pin ->
            here.stream().noneMatch(comment -> comment.id().equals(pin.getKey()))
                && getChildren().remove(pin.getValue()));
    int waiting = 0;
    for (Comment comment : here) {
      Optional<Box> at = places.of(comment.id());
      Button pin = pins.computeIfAbsent(comment.id(), _ -> pin(comment));
      CommentState state = CommentState.of(comment, tab.owner());
      List<Object> now = List.of(comment, state);
      if (!now.equals(pin.getUserData())) {
        pin.setUserData(now);
        pin.getStyleClass().setAll("button", "pin", state.styleClass());
        pin.setAccessibleText("Comment " + comment.number() + ": " + state.words());
        pin.setTooltip(new Tooltip((state.words() + "\n" + comment.replay()).strip()));
      }
      pin.setVisible(
          at.isPresent()
              || (comment.subject().equals(Comment.Subject.WHOLE_TAB) && !comment.resolved()));
      if (at.isPresent())
        pin.relocate(
            Math.clamp(at.get().x() + at.get().width() - 12, 0, Math.max(0, getWidth() - 28)),
            Math.max(0, at.get().y() - 18));
      else if (pin.isVisible()) pin.relocate(getWidth() - 44, 10 + 30 * waiting++);
      if (box != null
          && reading != null
          && reading.number() == comment.number()
          && !now.equals(shownAs)) {
        shownAs = now;
        box.show(comment, tab.owner());
      }
    }
  }

  /** This tab's comments. A page's belong to its address, and so outlive the tab. */
  private List<Comment> here() {
    String address = tab.detail();
    return comments.all().stream()
        .filter(comment ->
            tab.kind() == Kind.BROWSER ? comment.isAt(address) : comment.tab().equals(tab.id()))
        .toList();
  }

  private Button pin(Comment comment) {
    Button pin =
        named(
            button(Integer.toString(comment.number()), () -> openAtPin(comment.id())),
            "Comment " + comment.number());
    getChildren().addFirst(pin);
    return pin;
  }

  /** Finds the pins anew, and then opens a comment's box, at its pin if that is in sight. */
  public void read(String id) {
    queue.ask(
        () -> locate.apply(here()),
        found -> {
          setPlaces(found);
          openAtPin(id);
        });
  }

  private void openAtPin(String id) {
    Comment comment = comments.get(id);
    Box near =
        pins.get(id) instanceof Button pin && pin.isVisible()
            ? new Box(pin.getLayoutX(), pin.getLayoutY(), 26, 26)
            : new Box(getWidth(), 0, 0, 0);
    if (open(CommentBox.of(comment, comments, tab.owner(), this::close), near)) reading = comment;
  }

  /** Notes the terminal's line that the next new comment is about. */
  public void setLine(long number) {
    line = number;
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
    String address = tab.detail();
    long about = line;
    BiConsumer<String, String> save =
        (words, cause) -> {
          Comment.Subject chosen = subject.get();
          byte[] jpeg = picture.apply(chosen);
          String flow =
              !cause.isEmpty() && tab instanceof PageTab page ? Recorder.forComment(page) : "";
          comments.add(
              tab.id(), address, chosen, words, jpeg, new Comment.Origin(cause, about, flow));
        };
    CommentBox opened = new CommentBox(title, save, this::close);
    if (open(opened, near) && tab instanceof PageTab page)
      Thread.startVirtualThread(() -> {
        String cause = page.view().cause();
        Fx.later(() -> opened.offerCause(cause));
      });
  }

  /** Gives the open box a key that was pressed before it opened. */
  public void type(KeyEvent key) {
    if (box != null) box.type(key);
  }

  /** Whether the open box holds words that another must not replace. */
  public boolean isWriting() {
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
