package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.comment.CommentState;
import dev.sidedesk.ui.window.command.CommentFinder;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A project's comments, the open ones first. A click goes to the place. */
public final class CommentList extends VBox {
  private final WindowCommands window;
  private final Label heading = label("", "strong");
  private final VBox list = styled(new VBox(), "entries");
  private Map<List<?>, Node> rows = Map.of();

  public CommentList(WindowCommands window) {
    this.window = window;
    styled(this, "side-list")
        .getChildren()
        .addAll(
            row(
                "toolbar",
                heading,
                spring(),
                icon(Feather.X, "Hide the comments", () -> window.perform(Shortcut.COMMENTS))),
            scrolling(list));
  }

  public void refresh(Owner owner) {
    heading.setText("Comments in " + owner.label());
    Map<List<?>, Node> now = new LinkedHashMap<>();
    for (Comment comment :
        owner.comments().all().reversed().stream()
            .sorted(Comparator.comparing(Comment::resolved))
            .toList()) {
      CommentState state = CommentState.of(comment, owner);
      List<?> key = List.of(owner, comment, state);
      now.put(key, rows.containsKey(key) ? rows.get(key) : entry(comment, state, owner));
    }
    if (now.isEmpty())
      now.put(
          List.of(),
          rows.getOrDefault(
              List.of(),
              paragraph(
                  "None yet. Press the comment button above a page or a terminal, and point at what should change.",
                  "muted")));
    if (!list.getChildren().equals(List.copyOf(now.values())))
      list.getChildren().setAll(now.values());
    rows = now;
  }

  private Node entry(Comment comment, CommentState state, Owner owner) {
    VBox words =
        new VBox(
            4,
            row(
                "head",
                label("" + comment.number(), "strong"),
                label(state.words(), "badge", state.styleClass())),
            paragraph(Text.line(comment.thread().getFirst().text(), 110)),
            label(Text.line(comment.place(), 80), "muted", "small-text"));
    if (!comment.thread().getLast().fromPerson())
      words
          .getChildren()
          .add(
              2, paragraph("Agent: " + Text.line(comment.thread().getLast().text(), 110), "muted"));
    words.setPrefWidth(176);
    words.setMaxWidth(176);
    ImageView picture =
        new ImageView(
            comment.picture().isEmpty()
                ? null
                : new Image(
                    Path.of(comment.picture()).toUri().toString(), 0, 112, true, true, true));
    // Of a wide one, such as a heading's, only the start would be legible.
    if (picture.getImage() instanceof Image image)
      image
          .widthProperty()
          .subscribe(width ->
              picture.setViewport(new Rectangle2D(0, 0, Math.min(width.doubleValue(), 240), 112)));
    picture.setFitWidth(72);
    picture.setFitHeight(56);
    picture.setPreserveRatio(true);
    HBox entry = styled(new HBox(8, words, picture), "entry");
    entry.setAccessibleRole(AccessibleRole.BUTTON);
    entry.setFocusTraversable(true);
    entry.setOnMouseClicked(_ -> goTo(comment, owner));
    entry.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE)
        goTo(comment, owner);
    });
    return named(entry, "Go to comment " + comment.number() + ": " + state.words());
  }

  private void goTo(Comment comment, Owner owner) {
    new CommentFinder(window, owner).show(comment);
  }
}
