package dev.sidedesk.ui.comment;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.comment.Comment;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.ui.fx.Fx;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/**
 * The box in which the person writes a comment, or reads and answers one. It keeps the words until
 * they are saved.
 */
final class CommentBox extends VBox {
  static final double WIDTH = 320;

  private final TextArea words = named(new TextArea(), "Comment text");
  private final Label problem = paragraph("", "problem", "small-text");
  private final VBox history = new VBox(8);
  private final Button send;

  /** {@code save} runs off the FX thread, and throws if the words could not be kept. */
  CommentBox(String subject, Consumer<String> save, Runnable close) {
    styled(this, "sheet");
    setPrefWidth(WIDTH);
    setMaxWidth(WIDTH);
    words.setPromptText("What should change?");
    words.setWrapText(true);
    words.setPrefRowCount(2);
    send = button("Send", () -> send(save, close), "accent");
    shown(problem, false);
    shown(history, false);
    getChildren()
        .addAll(
            label(subject, "strong"),
            history,
            words,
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

  void focus() {
    words.requestFocus();
  }

  boolean hasWords() {
    return !words.getText().isBlank();
  }

  private void send(Consumer<String> save, Runnable close) {
    String text =
        hasWords()
            ? words.getText()
            : send.getText().equals("Reopen") ? "This is not done yet." : "";
    if (text.isEmpty()) return;
    send.setDisable(true);
    Thread.startVirtualThread(() -> {
      try {
        save.accept(text);
        Fx.later(close);
      } catch (Failure failure) {
        Fx.later(() -> {
          problem.setText(failure.getMessage());
          shown(problem, true);
          send.setDisable(false);
          autosize();
        });
      }
    });
  }

  /** Shows the exchange so far, with the before and after pictures once it is resolved. */
  void show(Comment comment) {
    history.getChildren().clear();
    for (Comment.Message message :
        comment
            .thread()
            .subList(Math.max(0, comment.thread().size() - 4), comment.thread().size())) {
      String who =
          !message.fromPerson() ? "Agent" : message.read() ? "You" : "You · waiting for the agent";
      history
          .getChildren()
          .add(
              new VBox(
                  1, label(who, "muted", "small-text"), paragraph(Text.cut(message.text(), 500))));
    }
    if (comment.resolved() && !comment.picture().isEmpty() && !comment.after().isEmpty())
      history
          .getChildren()
          .add(
              new HBox(8, picture("Before", comment.picture()), picture("After", comment.after())));
    shown(history, true);
    words.setPromptText(comment.resolved() ? "Resolved. What is still wrong?" : "Answer");
    send.setText(comment.resolved() ? "Reopen" : "Send");
    named(send, send.getText());
  }

  private static Node picture(String name, String path) {
    return new VBox(
        2,
        label(name, "muted", "small-text"),
        named(
            new ImageView(new Image(Path.of(path).toUri().toString(), 142, 110, true, true)),
            name + " picture"));
  }
}
