package dev.sidedesk.ui.comment;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.copy;
import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.item;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;
import static dev.sidedesk.ui.look.Parts.withItems;

import dev.sidedesk.base.Text;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.ui.fx.Fx;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * The box in which the person writes a comment, or reads, answers and manages one. It keeps the
 * words until they are saved.
 */
public final class CommentBox extends VBox {
  static final double WIDTH = 340;

  private final TextArea words = named(new TextArea(), "Comment text");
  private final Label problem = paragraph("", "problem", "small-text");
  private final VBox history = new VBox(8);
  private final HBox head;
  private final CheckBox withCause =
      named(new CheckBox("Include what just happened"), "Include what just happened");
  private final Label cause = paragraph("", "muted", "cause");
  private final Button send;
  private final Runnable close;
  private BiConsumer<String, String> save;

  /**
   * {@code save} gets the words and the cause that goes with them. It runs off the FX thread, and
   * throws if they could not be kept.
   */
  public CommentBox(String subject, BiConsumer<String, String> save, Runnable close) {
    this.save = save;
    this.close = close;
    styled(this, "sheet");
    setPrefWidth(WIDTH);
    setMaxSize(WIDTH, USE_PREF_SIZE);
    words.setPromptText("What should change?");
    words.setWrapText(true);
    words.setPrefRowCount(2);
    words.setMinHeight(56);
    send = button("Send", this::send, "accent");
    Stream.of(problem, history, withCause, cause).forEach(node -> shown(node, false));
    withCause.setSelected(true);
    cause.disableProperty().bind(withCause.selectedProperty().not());
    head = row("head", label(subject, "strong"), spring());
    getChildren()
        .addAll(
            head,
            history,
            words,
            withCause,
            cause,
            problem,
            row(
                "actions",
                label("Enter sends", "muted", "small-text"),
                spring(),
                button("Cancel", close, "flat"),
                send));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) close.run();
          else if (!words.isFocused()) return;
          else if (event.getCode() == KeyCode.ENTER && event.isShiftDown())
            words.replaceSelection("\n");
          else if (event.getCode() == KeyCode.ENTER) send.fire();
          else if (event.getCode() == KeyCode.TAB) send.requestFocus();
          else return;
          event.consume();
        });
  }

  /** The box for a comment that exists. */
  public static CommentBox of(Comment comment, Comments comments, TabOwner owner, Runnable close) {
    String id = comment.id();
    CommentBox box =
        new CommentBox(
            "Comment " + comment.number(), (text, _) -> comments.followUp(id, text), close);
    box.head
        .getChildren()
        .add(
            withItems(
                iconic(new MenuButton(), Feather.MORE_HORIZONTAL, "Manage this comment"),
                () -> box.actions(comments.get(id), comments)));
    box.show(comment, owner);
    return box;
  }

  private List<MenuItem> actions(Comment comment, Comments comments) {
    return List.of(
        item("Edit", () -> edit(comment, comments)),
        comment.resolved()
            ? item(
                "Reopen",
                () -> attempt(() -> comments.followUp(comment.id(), "This is not done yet.")))
            : item("Resolve", () -> attempt(() -> comments.resolve(comment.id()))),
        item("Copy as text", () -> copy(comment.describe())),
        new SeparatorMenuItem(),
        item("Delete…", () -> confirmDeletion(() -> comments.delete(comment.id()))));
  }

  private void confirmDeletion(Runnable delete) {
    showProblem("Delete this comment and its answers?");
    shown(words, false);
    Button yes = button("Delete", () -> attempt(delete), "danger");
    getChildren()
        .set(
            getChildren().size() - 1,
            row("actions", spring(), button("Cancel", close, "flat"), yes));
    yes.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER) yes.fire();
    });
    // The menu that closes gives the focus back to its button first.
    Fx.later(yes::requestFocus);
  }

  private void edit(Comment comment, Comments comments) {
    save = (text, _) -> comments.edit(comment.id(), text);
    words.setText(
        comment.thread().reversed().stream()
            .filter(Comment.Turn::fromPerson)
            .findFirst()
            .orElseThrow()
            .text());
    send.setText("Save");
    named(send, "Save");
    focus();
    words.end();
  }

  public void focus() {
    words.requestFocus();
  }

  void type(KeyEvent key) {
    words.fireEvent(key);
  }

  boolean hasWords() {
    return !words.getText().isBlank();
  }

  /** Shows what will be sent with the words. Nothing that the person has not seen here is. */
  void offerCause(String text) {
    cause.setText(text);
    Stream.of(withCause, cause).forEach(node -> shown(node, !text.isEmpty()));
  }

  private void send() {
    String text =
        hasWords()
            ? words.getText()
            : send.getText().equals("Reopen") ? "This is not done yet." : "";
    String chosenCause = withCause.isSelected() ? cause.getText() : "";
    BiConsumer<String, String> how = save;
    if (!text.isEmpty()) attempt(() -> how.accept(text, chosenCause));
  }

  private void attempt(Runnable change) {
    send.setDisable(true);
    Fx.inBackground(
        () -> {
          change.run();
          Fx.later(close);
        },
        this::showProblem);
  }

  private void showProblem(String words) {
    problem.setText(words);
    shown(problem, true);
    send.setDisable(false);
  }

  /** Shows the exchange so far, with the before and after pictures once it is resolved. */
  void show(Comment comment, TabOwner owner) {
    CommentState state = CommentState.of(comment, owner);
    HBox status = row("status", label(state.words(), "badge", state.styleClass()), spring());
    if (state == CommentState.NO_AGENT)
      status.getChildren().add(button("Copy as text", () -> copy(comment.describe()), "small"));
    history.getChildren().setAll(status);
    List<Comment.Turn> thread = comment.thread();
    for (Comment.Turn turn : thread.subList(Math.max(0, thread.size() - 4), thread.size())) {
      Label who = label(turn.fromPerson() ? "You" : "Agent", "muted", "small-text");
      history.getChildren().add(new VBox(1, who, paragraph(Text.cut(turn.text(), 500))));
    }
    String replay = comment.replay();
    if (!replay.isEmpty()) history.getChildren().add(paragraph(replay, "muted", "small-text"));
    if (comment.resolved() && !comment.picture().isEmpty() && !comment.after().isEmpty())
      history.getChildren().add(new BeforeAndAfter(comment.picture(), comment.after(), WIDTH - 30));
    shown(history, true);
    if (send.getText().equals("Save")) return;
    words.setPromptText(comment.resolved() ? "What is still wrong?" : "Reply");
    send.setText(comment.resolved() ? "Reopen" : "Send");
    named(send, send.getText());
  }
}
