package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.clip;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.terminal.Links;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.comment.CommentLayer;
import dev.sidedesk.ui.fx.Pixels;
import dev.sidedesk.ui.look.SymbolLabel;
import dev.sidedesk.ui.look.TabNames;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.terminal.TerminalView;
import dev.sidedesk.ui.window.command.ExternalApps;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import javafx.event.EventHandler;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A terminal in the window, with its search and its links. */
final class TerminalBody implements TabBody {
  private final TerminalTab tab;
  private final Owner owner;
  private final WindowCommands window;
  private final TerminalView view;
  private final CommentLayer layer;
  private final StackPane stack;
  private final VBox content;
  private final SymbolLabel title = new SymbolLabel("strong");
  private final Label state = label("", "muted", "small-text");
  private final FindBar finder = new FindBar(this::find, this::focus);
  private final Label earlier = label("");
  private final HBox offer;
  private boolean closing;

  TerminalBody(TerminalTab tab, Owner owner, WindowCommands window) {
    this.tab = tab;
    this.owner = owner;
    this.window = window;
    view = new TerminalView(tab, this::follow);
    layer = new CommentLayer(owner.comments(), tab, this::locate, this::focus);
    stack = new StackPane(view, layer);
    clip(stack);
    layer.widthProperty().addListener(_ -> layer.refresh());
    view.setOnPainted(layer::refresh);
    // In a narrow pane the name matters more than the folder.
    stack
        .widthProperty()
        .subscribe(width -> shown(state, width.doubleValue() > 420 || tab.exitCode().isPresent()));
    offer =
        styled(
            row(
                "notice",
                earlier,
                spring(),
                button("Run it again", this::runAgain, "small"),
                icon(Feather.X, "Dismiss", tab::forgetEarlierCommand)),
            "ask");
    VBox.setVgrow(stack, Priority.ALWAYS);
    content = new VBox(finder, offer, stack);
    HBox.setMargin(title, new Insets(0, 0, 0, 6));
  }

  private void runAgain() {
    view.send(tab.earlierCommand().replace('\n', '\r') + "\r");
    tab.forgetEarlierCommand();
    focus();
  }

  private void find(String text, int step) {
    view.find(text, step >= 0, finder::setResult);
  }

  private CommentLayer.PinPlaces locate(List<Comment> comments) {
    Map<String, Supplier<Optional<Box>>> found = new HashMap<>();
    for (Comment comment : comments)
      if (!comment.subject().selection().isBlank())
        found.put(
            comment.id(), view.locate(comment.subject().selection(), comment.origin().line()));
    return id -> found.getOrDefault(id, Optional::empty).get();
  }

  private void follow(String link) {
    Matcher place = Links.PLACE.matcher(link);
    if (link.startsWith("http") || !place.matches()) window.open(owner, Kind.BROWSER, link);
    else window.actions().inBackground(() -> edit(place.group("file"), place.group("line")));
  }

  private void edit(String name, String line) {
    Path inFolder = tab.occupant().folder().resolve(name);
    Path file = Files.isRegularFile(inFolder) ? inFolder : owner.person().resolve(name);
    if (!Files.isRegularFile(file))
      throw new Failure(
          ErrorCode.NO_FILE,
          "There is no file " + name + " in this terminal's folder or in the project.");
    ExternalApps.edit(file.normalize(), line, owner.person().env())
        .map(command -> OpenRequest.terminal(command, null, Interaction.LOOK))
        .ifPresent(editor -> window.actions().open(owner, editor, window::select));
  }

  @Override
  public List<Node> tools() {
    return List.of(
        title,
        state,
        spring(),
        icon(Feather.SEARCH, Shortcut.FIND.tip(), finder::open),
        icon(
            Feather.PLUS_SQUARE,
            Shortcut.SPLIT_DOWN.tip(),
            () -> window.perform(Shortcut.SPLIT_DOWN, tab)));
  }

  @Override
  public Node content() {
    return content;
  }

  @Override
  public void setAttached(boolean attached) {
    view.setAttached(attached);
  }

  @Override
  public void refresh() {
    if (tab.wasLeftByPerson() && !closing) {
      closing = true;
      window.actions().close(tab);
    }
    title.setText(TabNames.of(tab));
    state.setText(
        tab.exitCode().isPresent()
            ? "Exited with code " + tab.exitCode().getAsInt()
            : Wording.folder(tab.occupant().folder(), owner.person().env()));
    if (tab.exitCode().isPresent()) shown(state, true);
    earlier.setText("This terminal ran " + Text.line(tab.earlierCommand(), 80));
    shown(
        offer,
        !tab.earlierCommand().isEmpty()
            && !tab.hasRunningProgram()
            && owner.tabs().stream()
                .noneMatch(other ->
                    other instanceof TerminalTab running
                        && running.hasRunningProgram()
                        && running.detail().equals(tab.earlierCommand())));
    layer.refresh();
  }

  @Override
  public void focus() {
    view.requestFocus();
  }

  @Override
  public void comment() {
    // The box opens once the terminal has answered. What is typed before that is not the shell's.
    List<KeyEvent> early = new ArrayList<>();
    EventHandler<KeyEvent> hold =
        event -> {
          early.add(event);
          event.consume();
        };
    view.addEventFilter(KeyEvent.ANY, hold);
    var _ =
        view.selectedText()
            .thenAccept(selected -> {
              view.removeEventFilter(KeyEvent.ANY, hold);
              commentOn(selected);
              early.forEach(layer::type);
            });
  }

  private void commentOn(String selected) {
    BufferedImage picture = Pixels.of(view.picture());
    layer.setLine(view.selectedLine());
    layer.write(
        selected.isBlank() ? "This terminal" : Text.line(selected, 60),
        view.selectionEnd().orElse(new Box(stack.getWidth(), 0, 0, 0)),
        () -> Comment.Subject.ofSelection(selected),
        _ -> Pictures.withinLimit(picture));
  }

  @Override
  public void showComment(Comment comment) {
    Runnable open = () -> layer.read(comment.id());
    if (comment.subject().selection().isBlank()) open.run();
    else view.reveal(comment.subject().selection(), comment.origin().line(), open);
  }

  @Override
  public boolean perform(Shortcut shortcut) {
    switch (shortcut) {
      case FIND -> finder.open();
      case ZOOM_IN -> view.zoom(1);
      case ZOOM_OUT -> view.zoom(-1);
      case ZOOM_RESET -> view.zoom(0);
      default -> {
        return false;
      }
    }
    return true;
  }

  @Override
  public void flash(Point where) {
    // An agent only types in a terminal, so its steps have no point to show.
  }
}
