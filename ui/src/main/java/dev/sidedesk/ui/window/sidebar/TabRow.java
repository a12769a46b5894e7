package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.item;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.Occupant;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.ui.look.SymbolLabel;
import dev.sidedesk.ui.look.TabNames;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyDoubleProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * A tab in the sidebar: what runs there, and whether it needs the person. It can be dragged to
 * another's place.
 */
final class TabRow extends Button {
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
  private static final PseudoClass DROP = PseudoClass.getPseudoClass("drop");
  private static final Duration AGENT_STAYS = Duration.ofSeconds(60);

  private static final long BEAT_MILLIS = 20_000;

  private final Tab tab;
  private final Owner owner;

  private final SymbolLabel title = new SymbolLabel();
  private final SymbolLabel attention = new SymbolLabel("small-text", "attention-text");
  private final Node marked = styled(new FontIcon(Feather.BELL), "marked");
  private final Node agent = styled(new FontIcon(Feather.ZAP), "agent");
  private final Circle busy = styled(new Circle(3), "busy");
  private final Label port = label("", "badge", "port");
  private final Label errors = label("", "badge", "errors");
  private final Label unread = label("", "badge", "unread");
  private final Label exit = label("", "badge");
  private boolean expiring;

  TabRow(Tab tab, Owner owner, WindowCommands window, ReadOnlyDoubleProperty room) {
    this.tab = tab;
    this.owner = owner;

    Feather kind =
        switch (tab.kind()) {
          case BROWSER -> Feather.GLOBE;
          case TERMINAL -> Feather.TERMINAL;
          case DESKTOP -> Feather.MONITOR;
        };
    VBox words = new VBox(title, attention);
    words.setMinWidth(0);
    words.setPrefWidth(0);
    HBox.setHgrow(words, Priority.ALWAYS);
    HBox content =
        row(
            "tab",
            styled(new FontIcon(kind), "kind"),
            words,
            marked,
            agent,
            busy,
            port,
            errors,
            unread,
            exit);
    content.prefWidthProperty().bind(room.subtract(32));
    styled(this, "tab-row").setGraphic(content);
    Parts.tag(this, owner.label() + " " + tab.id());
    setTooltip(new Tooltip());
    setOnAction(_ -> window.select(tab));
    Runnable showPort =
        () -> {
          if (tab instanceof TerminalTab terminal)
            window.showPort(owner, terminal.occupant().port());
        };
    port.setTooltip(new Tooltip("Open its page"));
    // The row must not take the press as its own.
    port.setOnMousePressed(MouseEvent::consume);
    port.setOnMouseClicked(event -> {
      if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 1) showPort.run();
      event.consume();
    });
    MenuItem openPage = item("Open its page", showPort);
    openPage.visibleProperty().bind(port.visibleProperty());
    setContextMenu(
        new ContextMenu(
            openPage,
            item("Open beside", () -> window.openBeside(tab, false)),
            item("Open below", () -> window.openBeside(tab, true)),
            item("Rename…", () -> window.actions().rename(tab)),
            item("Move up", () -> move(-1)),
            item("Move down", () -> move(1)),
            item("Close", () -> window.actions().close(tab))));
    setOnMouseClicked(event -> {
      if (event.getButton() == MouseButton.MIDDLE) window.actions().close(tab);
      else if (event.getClickCount() == 2) window.actions().rename(tab);
    });
    setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.F2) window.actions().rename(tab);
      if (event.isAltDown() && (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN))
        move(event.getCode() == KeyCode.UP ? -1 : 1);
    });
    addEventHandler(
        MouseEvent.MOUSE_DRAGGED,
        event ->
            neighbours().forEach(row -> row.pseudoClassStateChanged(DROP, row.isUnder(event))));
    addEventHandler(
        MouseEvent.MOUSE_RELEASED,
        event ->
            neighbours()
                .forEach(row -> {
                  row.pseudoClassStateChanged(DROP, false);
                  if (row.isUnder(event)) owner.tabList().move(tab, row.tab);
                }));
  }

  private List<TabRow> neighbours() {
    return getParent() == null
        ? List.of()
        : getParent().getChildrenUnmodifiable().stream()
            .filter(node -> node instanceof TabRow row && row.owner.equals(owner) && !equals(row))
            .map(TabRow.class::cast)
            .toList();
  }

  private boolean isUnder(MouseEvent event) {
    return contains(sceneToLocal(event.getSceneX(), event.getSceneY()));
  }

  private void move(int by) {
    List<Tab> tabs = owner.tabs();
    owner
        .tabList()
        .move(tab, tabs.get(Math.clamp(tabs.indexOf(tab) + (long) by, 0, tabs.size() - 1)));
  }

  /** Whether an agent runs in this terminal, or has just used the tab. */
  private boolean hasAgent(String program) {
    boolean recent =
        tab.lastAgentUse()
            .filter(when -> when.plus(AGENT_STAYS).isAfter(Instant.now()))
            .isPresent();
    if (recent && !expiring) {
      expiring = true;
      // On a shared beat, so that many rows wake an idle window once.
      Fx.after(
          BEAT_MILLIS - System.currentTimeMillis() % BEAT_MILLIS,
          () -> {
            expiring = false;
            owner.changed();
          });
    }
    return recent || program.matches("claude.*|codex.*|cursor-agent|gemini|aider|opencode");
  }

  Node refreshed(boolean chosen) {
    long waiting =
        owner.comments().all().stream()
            .filter(comment -> comment.tab().equals(tab.id()) && comment.isUnread())
            .count();
    boolean asks = owner.questions().stream().anyMatch(question -> question.tab().equals(tab));
    Occupant occupant =
        tab instanceof TerminalTab terminal
            ? terminal.occupant()
            : new Occupant(owner.root(), "", 0);
    String words = TabNames.of(tab);
    title.setText(words);
    attention.setText(Wording.attention(tab));
    Stream.of(marked, attention).forEach(node -> shown(node, !tab.attention().isEmpty()));
    shown(agent, hasAgent(occupant.program()));
    shown(busy, tab.isBusy() && occupant.port() == 0);
    Sidebar.badge(port, occupant.port() == 0 ? "" : ":" + occupant.port());
    Sidebar.badge(errors, tab.errors() == 0 ? "" : tab.errors() > 99 ? "99+" : "" + tab.errors());
    Sidebar.badge(unread, asks ? "asks" : waiting == 0 ? "" : "" + waiting);
    Sidebar.badge(
        exit,
        tab.exitCode().isEmpty()
            ? ""
            : tab.exitCode().getAsInt() == 0 ? "done" : "exit " + tab.exitCode().getAsInt());
    pseudoClassStateChanged(CHOSEN, chosen);
    String state =
        words
            + (port.isVisible() ? ", port " + occupant.port() : "")
            + (marked.isVisible() ? ", needs attention" : "")
            + (agent.isVisible() ? ", an agent is here" : "")
            + (tab.isBusy() ? ", busy" : "")
            + (tab.errors() > 0 ? ", " + Text.count(tab.errors(), "error") : "")
            + (waiting > 0 ? ", " + Text.count(waiting, "unread comment") : "")
            + (exit.isVisible() ? ", " + exit.getText() : "");
    getTooltip().setText(state + "\n" + Text.line(tab.detail(), 100));
    return named(this, state);
  }
}
