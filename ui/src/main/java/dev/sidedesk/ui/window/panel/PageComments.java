package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Failure;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.comment.Picker;
import dev.sidedesk.ui.fx.Fx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The layer over a page that holds its comments' pins, and the picker for a new one. */
final class PageComments extends StackPane {
  private final PageTab tab;
  private final Owner owner;
  private final CommentLayer layer;
  private final Runnable movePins;
  private @Nullable Node page;
  private @Nullable Picker picker;

  /** {@code onClosed} runs when a comment's box or the picker closes. */
  PageComments(PageTab tab, Owner owner, Runnable onClosed) {
    this.tab = tab;
    this.owner = owner;
    layer =
        new CommentLayer(
            owner.comments(),
            tab,
            this::locate,
            () -> {
              if (picker != null) picker.setActive(false);
              onClosed.run();
            });
    movePins = Fx.throttled(33, layer::refresh);
    setPickOnBounds(false);
    getChildren().add(layer);
  }

  /** Follows the engine's view, whose coordinates are the viewport's; null for none. */
  void setPage(@Nullable Node view) {
    if (Objects.equals(view, page)) return;
    page = view;
    getChildren().remove(picker);
    picker = view == null ? null : new Picker(tab, view, layer);
    if (picker == null) return;
    picker.setActive(false);
    getChildren().addFirst(picker);
  }

  /** Updates the pins soon. */
  void refresh() {
    movePins.run();
  }

  /** Moves the pins after the page has drawn, since it may have scrolled. */
  void pageDrawn() {
    if (!owner.comments().all().isEmpty()) refresh();
  }

  /** Lets the person point at an element, for something other than a comment. */
  void pickElement(Consumer<Supplier<Comment.Subject>> then) {
    if (picker != null && !layer.isWriting()) picker.pickFor(then);
  }

  void togglePicking() {
    if (picker == null) return;
    if (picker.isVisible()) layer.close();
    else picker.setActive(true);
  }

  /** Scrolls to a comment's subject, and opens its box. Call it off the FX thread. */
  void reveal(Comment comment) {
    // The page may still be loading, or drawing itself.
    for (int tries = 0;
        tries < 20
            && !comment.subject().equals(Comment.Subject.WHOLE_TAB)
            && !tab.view().reveal(comment);
        tries++) Spawn.pause(100);
    Fx.later(() -> layer.read(comment.id()));
  }

  private CommentLayer.PinPlaces locate(List<Comment> comments) {
    Map<String, Box> boxes = new HashMap<>();
    try {
      List<Optional<Box>> found =
          tab.picking()
              .map(
                  picking -> picking.locate(comments.stream().map(tab::subjectHere).toList(), true))
              .orElse(List.of());
      for (int i = 0; i < found.size(); i++)
        if (found.get(i).orElse(null) instanceof Box box) boxes.put(comments.get(i).id(), box);
    } catch (Failure changing) {
      // The pins come back with the page's next picture.
    }
    return id ->
        Optional.ofNullable(boxes.get(id))
            .flatMap(box -> Optional.ofNullable(picker).map(over -> over.overPage(box)));
  }
}
