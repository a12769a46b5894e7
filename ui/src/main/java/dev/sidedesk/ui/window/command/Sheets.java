package dev.sidedesk.ui.window.command;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Text;
import dev.sidedesk.ui.fx.Fx;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * The stack of modal sheets over the window's content. They are nodes and not windows, so the
 * window keeps the focus.
 */
public final class Sheets {
  private static final Set<String> DESTRUCTIVE =
      Set.of("Close", "Stop", "Quit", "Forget", "Delete");

  private final StackPane root;

  public Sheets(StackPane root) {
    this.root = root;
  }

  public boolean isOpen() {
    return root.getChildren().size() > 1;
  }

  /**
   * Asks, with a field if there is a {@code suggestion}. The answer is the field's text, or null
   * for Cancel.
   */
  public void ask(
      String title,
      String words,
      @Nullable String suggestion,
      String yes,
      boolean cancellable,
      Consumer<@Nullable String> answered) {
    TextField field = named(new TextField(suggestion), title);
    VBox box = styled(new VBox(), "sheet");
    AtomicReference<@Nullable String> result = new AtomicReference<>();
    Runnable close = show(box, Pos.CENTER, false, () -> answered.accept(result.get()));
    Consumer<@Nullable String> finish =
        answer -> {
          result.set(answer);
          close.run();
        };
    Button accept =
        button(
            yes,
            () -> finish.accept(requireNonNullElse(field.getText(), "")),
            DESTRUCTIVE.contains(yes) ? "danger" : "accent");
    Button cancel = button("Cancel", () -> finish.accept(null));
    Label text = paragraph(Text.cut(words, 1200));
    shown(text, !words.isEmpty());
    shown(field, suggestion != null);
    shown(cancel, cancellable);
    field.setOnAction(_ -> accept.fire());
    box.getChildren()
        .addAll(paragraph(title, "strong"), text, field, row("actions", spring(), cancel, accept));
    box.setMaxSize(400, Region.USE_PREF_SIZE);
    (suggestion == null ? accept : field).requestFocus();
  }

  /**
   * Shows anything over the window, and returns what closes it. Escape does too, and with {@code
   * light} a click beside it.
   */
  public Runnable show(Node content, Pos where, boolean light, Runnable onClosed) {
    Node below = root.getChildren().getLast();
    Node focused = root.getScene().getFocusOwner();
    StackPane scrim = styled(new StackPane(content), "scrim");
    scrim.setAlignment(where);
    Runnable close =
        () -> {
          if (!root.getChildren().remove(scrim)) return;
          below.setDisable(false);
          if (focused != null) focused.requestFocus();
          onClosed.run();
        };
    scrim.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE) close.run();
    });
    scrim.setOnMouseClicked(event -> {
      if (light && scrim.equals(event.getTarget())) close.run();
    });
    root.getChildren().add(scrim);
    scrim.requestFocus();
    below.setDisable(true);
    below.setStyle("-fx-opacity: 1");
    return close;
  }

  /** Answers a dialog that the person's own input raised. The page waits; the desk carries on. */
  public @Nullable String answerPage(String kind, String message, String suggestion) {
    Consumer<Consumer<@Nullable String>> asking =
        answered ->
            ask(
                "The page says",
                message,
                kind.equals("prompt") ? suggestion : null,
                "OK",
                !kind.equals("alert"),
                answered);
    if (!Platform.isFxApplicationThread()) {
      CompletableFuture<@Nullable String> answer = new CompletableFuture<>();
      Fx.later(() -> asking.accept(answer::complete));
      return answer.join();
    }
    if (!Platform.canStartNestedEventLoop()) return null;
    Object key = new Object();
    asking.accept(answer -> Platform.exitNestedEventLoop(key, answer));
    return (String) Platform.enterNestedEventLoop(key);
  }
}
