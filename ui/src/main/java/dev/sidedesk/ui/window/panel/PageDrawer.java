package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.PageTools;
import dev.sidedesk.page.state.ConsoleHistory;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Ticker;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.Shortcut;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A page's console, its network list and the element that was inspected, below it. */
final class PageDrawer extends VBox {
  private final PageTools tools;
  private final Ticker ticker = new Ticker(300, this::tick);
  private final ConsoleView console;
  private final NetworkView network;
  private final TextArea element = named(details(), "Element's styles");
  private final TextField filter = field("Filter");
  private final ToggleGroup parts = new ToggleGroup();
  private final ToggleButton elementPart;
  private List<?> shownFor = List.of();

  PageDrawer(PageTab tab, Runnable pickElement, Runnable close) {
    tools = tab.view().tools();
    console = new ConsoleView(tools, ticker::wake);
    network = new NetworkView(tools);
    element.setText("Press the pointer button above, and click an element of the page.");
    ToggleButton consolePart = part("Console", console);
    elementPart = part("Element", element);
    consolePart.setSelected(true);
    filter.setMaxWidth(200);
    filter.setMinWidth(50);
    filter.textProperty().addListener(_ -> ticker.wake());
    Button clear = icon(Feather.SLASH, "Clear", this::clear);
    Stream.of(clear, filter)
        .forEach(each -> each.disableProperty().bind(elementPart.selectedProperty()));
    StackPane body = new StackPane(console, network, element);
    body.setMinHeight(0);
    setVgrow(body, Priority.ALWAYS);
    styled(this, "drawer")
        .getChildren()
        .addAll(
            row(
                "toolbar",
                icon(Feather.MOUSE_POINTER, Shortcut.INSPECT.tip(), pickElement),
                consolePart,
                part("Network", network),
                elementPart,
                spring(),
                filter,
                clear,
                icon(Feather.X, "Close the drawer", close)),
            body);
  }

  /** A place for text that can be read and copied. */
  static TextArea details() {
    TextArea area = named(new TextArea(), "Details");
    area.setEditable(false);
    area.setWrapText(true);
    area.setPrefWidth(360);
    return area;
  }

  private ToggleButton part(String name, Node view) {
    ToggleButton button = named(styled(new ToggleButton(name), "tool"), name);
    button.setToggleGroup(parts);
    button.setMinWidth(USE_PREF_SIZE);
    button.setOnAction(_ -> {
      button.setSelected(true);
      ticker.wake();
    });
    view.visibleProperty().bind(button.selectedProperty());
    return button;
  }

  private void clear() {
    if (network.isVisible()) tools.clearRequests();
    else tools.clearConsole();
    ticker.wake();
  }

  /** Shows an element's styles. The subject is asked for off the FX thread. */
  void inspect(Supplier<Comment.Subject> subject) {
    elementPart.setSelected(true);
    element.setText("Looking…");
    Fx.inBackground(
        () -> {
          String text =
              tools
                  .inspect(subject.get().ref())
                  .join()
                  .replaceFirst("^e\\d+ ", "")
                  .replaceFirst("; name them in \"styles\"\\.$", ".");
          Fx.later(() -> element.setText(text));
        },
        why -> element.setText(Wording.forPerson(why)));
  }

  void setFollowing(boolean following) {
    if (following) ticker.wake();
    else ticker.stop();
  }

  private boolean tick() {
    boolean requests = network.isVisible();
    String wanted = filter.getText().toLowerCase(Locale.ROOT);
    List<?> state = List.of(tools.state(), requests, wanted);
    if (state.equals(shownFor)) return false;
    shownFor = state;
    Predicate<String> matches = text -> text.toLowerCase(Locale.ROOT).contains(wanted);
    Thread.startVirtualThread(() -> {
      if (requests)
        showLater(
            state,
            network::show,
            tools.requests().stream()
                .filter(row ->
                    matches.test(
                        String.join(" ", row.method(), row.address(), row.status(), row.type())))
                .toList());
      else
        showLater(
            state,
            console::show,
            tools.console().stream()
                .filter(line ->
                    line.kind() == ConsoleHistory.Kind.NAVIGATED
                        || matches.test(line.text() + " " + line.stack()))
                .toList());
    });
    return true;
  }

  private <T> void showLater(List<?> state, Consumer<T> view, T content) {
    Fx.later(() -> {
      if (state.equals(shownFor)) view.accept(content);
    });
  }
}
