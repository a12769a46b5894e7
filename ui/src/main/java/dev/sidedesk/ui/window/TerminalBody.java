package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.comment.Comment;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.page.Box;
import dev.sidedesk.page.Pictures;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.fx.Pixels;
import dev.sidedesk.ui.terminal.TerminalView;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** A terminal in the window, with its search. */
final class TerminalBody implements TabBody {
  private final TerminalTab tab;
  private final TerminalView view;
  private final CommentLayer layer;
  private final StackPane stack;
  private final Label title = label("", "strong");
  private final Label state = label("", "muted", "small-text");
  private final TextField search = field("Find in the terminal");

  TerminalBody(TerminalTab tab, Owner owner, MainWindow window) {
    this.tab = tab;
    view = new TerminalView(tab, address -> window.open(owner, Kind.BROWSER, address));
    layer = new CommentLayer(owner.comments(), tab, _ -> Optional.empty(), this::focus);
    stack = new StackPane(view, layer);
    layer.widthProperty().addListener(_ -> layer.refresh());
    state.setMinWidth(Region.USE_PREF_SIZE);
    search.setMaxWidth(220);
    shown(search, false);
    search.textProperty().addListener((_, _, text) -> state.setText(view.find(text, true)));
    search.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER)
        state.setText(view.find(search.getText(), !event.isShiftDown()));
      if (event.getCode() != KeyCode.ESCAPE) return;
      shown(search, false);
      refresh();
      focus();
    });
  }

  @Override
  public List<Node> tools() {
    return List.of(
        title,
        spring(),
        state,
        search,
        icon(Feather.SEARCH, Shortcut.FIND.tip(), () -> perform(Shortcut.FIND)));
  }

  @Override
  public Node content() {
    return stack;
  }

  @Override
  public void setAttached(boolean attached) {
    view.setAttached(attached);
  }

  @Override
  public void refresh() {
    title.setText(tab.title());
    if (!search.isVisible())
      state.setText(
          tab.exitCode().isPresent() ? "Exited with code " + tab.exitCode().getAsInt() : "");
    layer.refresh();
  }

  @Override
  public void focus() {
    view.requestFocus();
  }

  @Override
  public void comment() {
    String selected = view.selectedText();
    BufferedImage picture = Pixels.of(view.picture());
    layer.write(
        selected.isBlank() ? "This terminal" : Text.line(selected, 60),
        new Box(stack.getWidth(), 0, 0, 0),
        () -> Comment.Subject.ofSelection(selected),
        _ -> Pictures.withinLimit(picture));
  }

  @Override
  public boolean perform(Shortcut shortcut) {
    if (shortcut != Shortcut.FIND) return false;
    shown(search, true);
    search.requestFocus();
    search.selectAll();
    return true;
  }
}
