package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.*;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.desk.Control;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.desk.Owner;
import dev.sidedesk.desktop.DesktopTab;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.store.Home;
import dev.sidedesk.tab.Activity;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.terminal.TerminalView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The window's content, and what the person can do in it. Only they, and {@code show}, change which
 * tabs it shows. FX thread only.
 */
final class MainWindow {
  private final Desk desk;
  private final Runnable quit;
  private final StackPane root = new StackPane();
  private final Sheets sheets = new Sheets(root);
  private final Sidebar sidebar;
  private final ActivityList activity = new ActivityList();
  private final Label memoryWords = paragraph("");
  private final HBox memory = row("notice", new FontIcon(Feather.ALERT_TRIANGLE), memoryWords);
  private final SplitPane split = new SplitPane();
  private final Welcome welcome =
      new Welcome(() -> perform(Shortcut.NEW_PAGE), () -> perform(Shortcut.NEW_TERMINAL));
  private final Map<Tab, TabPanel> panels = new HashMap<>();
  private final List<Tab> chosen = new ArrayList<>();
  private final Set<TabPanel> attached = new HashSet<>();
  private @Nullable Tab current;
  private Deadline typing = Deadline.in(0);
  private boolean visible;
  private boolean showsActivity = true;
  private boolean swallowsTyped;

  MainWindow(Desk desk, Placement placement, Runnable shrink, Runnable quit) {
    this.desk = desk;
    this.quit = quit;
    ToggleButton pin = iconic(new ToggleButton(), Feather.ANCHOR, "Keep the window open");
    pin.setSelected(placement.isPinned());
    pin.setOnAction(_ -> placement.setPinned(pin.isSelected()));
    MenuButton menu = iconic(new MenuButton(), Feather.MENU, "Menu");
    Stream.of(Shortcut.NEW_PAGE, Shortcut.NEW_TERMINAL, Shortcut.ACTIVITY, Shortcut.QUIT)
        .forEach(each -> menu.getItems().add(item(each.tip(), () -> perform(each))));
    sidebar =
        new Sidebar(this, pin, icon(Feather.MINIMIZE_2, "Shrink to the preview", shrink), menu);
    sidebar.getChildren().add(activity);
    root.getChildren()
        .add(
            styled(
                new BorderPane(
                    new BorderPane(new StackPane(split, welcome), memory, null, null, null),
                    null,
                    null,
                    null,
                    sidebar),
                "main"));
    Look.dress(root);
    root.addEventFilter(KeyEvent.ANY, this::onKey);
  }

  Parent root() {
    return root;
  }

  Sheets sheets() {
    return sheets;
  }

  /** The macOS menu bar's items. */
  MenuBar menuBar() {
    Menu menu = new Menu("Tabs");
    Stream.of(Shortcut.values())
        .forEach(each -> menu.getItems().add(item(each.tip(), () -> perform(each))));
    MenuBar bar = new MenuBar(menu);
    bar.setUseSystemMenuBar(true);
    return bar;
  }

  private Owner ownerOf(Tab tab) {
    return desk.owners().get(tab.project().name(), tab.project().root());
  }

  private List<Tab> allTabs() {
    return desk.owners().all().stream().flatMap(owner -> owner.tabs().stream()).toList();
  }

  void setVisible(boolean now) {
    visible = now;
    refresh();
  }

  void refresh() {
    List<Tab> all = allTabs();
    chosen.retainAll(all);
    if (chosen.isEmpty() && !all.isEmpty() && visible) {
      Tab closed = current;
      // An agent's first tab fills an empty window, but the keyboard stays where it is.
      chosen.add(
          all.stream()
              .filter(tab -> closed != null && tab.project().equals(closed.project()))
              .reduce((_, last) -> last)
              .orElse(all.getFirst()));
    }
    if (!chosen.isEmpty() && !chosen.contains(current)) current = chosen.getFirst();
    List<TabPanel> wanted =
        !visible
            ? List.of()
            : chosen.stream()
                .map(tab -> panels.computeIfAbsent(tab, _ -> new TabPanel(tab, ownerOf(tab), this)))
                .toList();
    attached.stream()
        .filter(panel -> !wanted.contains(panel))
        .forEach(panel -> panel.body().setAttached(false));
    attached.retainAll(wanted);
    panels.keySet().retainAll(all);
    if (!split.getItems().equals(wanted)) split.getItems().setAll(wanted);
    if (!visible) return;
    wanted.stream().filter(attached::add).forEach(panel -> panel.body().setAttached(true));
    wanted.forEach(TabPanel::refresh);
    welcome.setVisible(chosen.isEmpty());
    memoryWords.setText(desk.memoryWarning());
    shown(memory, !desk.memoryWarning().isEmpty());
    sidebar.refresh(desk.owners().all(), chosen);
    Owner owner = chosen.isEmpty() || current == null ? null : ownerOf(current);
    shown(activity, showsActivity && owner != null && !owner.activity().isEmpty());
    if (owner != null) activity.refresh(owner);
  }

  /** Shows a tab in place of the one that the person last turned to. */
  void choose(Tab tab, boolean focus) {
    if (!chosen.contains(tab)) {
      if (chosen.isEmpty()) chosen.add(tab);
      else chosen.set(Math.max(0, chosen.indexOf(current)), tab);
    }
    current = tab;
    refresh();
    root.applyCss();
    root.layout();
    if (focus && panels.get(tab) instanceof TabPanel panel) panel.body().focus();
  }

  void turnedTo(Tab tab) {
    current = tab;
  }

  boolean isBeingTypedIn() {
    return !typing.passed();
  }

  /** Shows a tab next to the person's, leaving the keyboard with theirs. */
  void showBeside(Tab tab) {
    Node focused = root.getScene().getFocusOwner();
    if (!chosen.contains(tab)) {
      chosen.removeIf(each -> !each.equals(current));
      chosen.add(tab);
    }
    refresh();
    root.applyCss();
    root.layout();
    if (focused != null) focused.requestFocus();
  }

  void openBeside(Tab tab) {
    showBeside(tab);
    choose(tab, true);
  }

  /**
   * Leaves this tab alone in the window, or puts its project's newest tab of another kind beside
   * it.
   */
  void toggleSplit(Tab tab) {
    current = tab;
    if (chosen.size() > 1) {
      chosen.retainAll(List.of(tab));
      choose(tab, true);
      return;
    }
    Optional<Tab> partner =
        tab.project().tabs().reversed().stream()
            .filter(other -> !other.equals(tab))
            .min(Comparator.comparing(other -> other.kind() == tab.kind()));
    partner.ifPresentOrElse(
        this::openBeside, () -> open(ownerOf(tab), Kind.TERMINAL, null, this::openBeside));
  }

  void open(Owner owner, Kind kind, @Nullable String url) {
    open(owner, kind, url, tab -> choose(tab, true));
  }

  private void open(Owner owner, Kind kind, @Nullable String url, Consumer<Tab> then) {
    var _ =
        desk.submit(owner.person(), Json.object().put("action", "open").put("kind", kind.wire()))
            .answer()
            .thenAccept(answer ->
                Fx.later(() -> {
                  Optional<Tab> opened = owner.find(answer.json().path("tab").asText());
                  if (url != null && opened.orElse(null) instanceof PageTab page)
                    page.person().opens(url, owner.person());
                  opened.ifPresentOrElse(
                      then, () -> warn(answer.json().path("error").path("message").asText()));
                }));
  }

  void close(Tab tab) {
    Runnable close =
        () ->
            inBackground(() -> {
              JsonNode reply =
                  tab.project()
                      .submit(
                          ownerOf(tab).person(),
                          Json.object().put("action", "close").put("tab", tab.id()))
                      .join();
              if (reply.at("/error/code").asText().equals(ErrorCode.NOT_CLOSED.wire()))
                throw new Failure(ErrorCode.NOT_CLOSED, reply.at("/error/message").asText());
            });
    confirm(
        tab instanceof TerminalTab terminal && terminal.hasRunningProgram(),
        "Close " + tab.id() + "?",
        tab.title() + " is still running, and will be ended.",
        "Close",
        close);
  }

  void control(Owner owner, Control control) {
    confirm(
        control == Control.STOPPED,
        "Stop " + owner.label() + "?",
        "Its tabs close and their programs end. Agents are refused until you resume it.",
        "Stop",
        () -> inBackground(() -> owner.setControl(control)));
  }

  /** Runs work that may wait, and shows the person its failure. */
  void inBackground(Runnable work) {
    Thread.startVirtualThread(() -> {
      try {
        work.run();
      } catch (Failure failure) {
        Fx.later(() -> warn(failure.getMessage()));
      }
    });
  }

  void confirm(boolean needed, String title, String words, String yes, Runnable action) {
    if (needed)
      sheets.ask(
          title,
          words,
          null,
          yes,
          true,
          answer -> {
            if (answer != null) action.run();
          });
    else action.run();
  }

  void warn(String words) {
    sheets.ask("That did not work", words, null, "OK", false, _ -> {});
  }

  void flash(Owner owner, Activity done) {
    if (done.where() instanceof Point where
        && owner.find(done.tab()).map(panels::get).orElse(null) instanceof TabPanel panel
        && attached.contains(panel)) panel.body().flash(where);
  }

  private void onKey(KeyEvent event) {
    if (event.getEventType() == KeyEvent.KEY_PRESSED) {
      typing = Deadline.in(1.5);
      swallowsTyped =
          !sheets.isOpen()
              && Shortcut.of(
                      event,
                      event.getTarget() instanceof TerminalView
                          || (event.getTarget() instanceof MirrorView
                              && current instanceof DesktopTab))
                  .filter(this::perform)
                  .isPresent();
    }
    if (swallowsTyped && event.getEventType() != KeyEvent.KEY_RELEASED) event.consume();
  }

  /** Carries out a shortcut, and says whether it applied. */
  boolean perform(Shortcut shortcut) {
    Tab tab = chosen.contains(current) ? current : null;
    TabPanel panel = panels.get(tab);
    Owner owner =
        tab != null ? ownerOf(tab) : desk.owners().get("Personal", Home.user(desk.owners().env()));
    switch (shortcut) {
      case NEW_PAGE -> open(owner, Kind.BROWSER, null);
      case NEW_TERMINAL -> open(owner, Kind.TERMINAL, null);
      case SIDEBAR -> sidebar.focus(tab);
      case ACTIVITY -> {
        showsActivity = !showsActivity;
        refresh();
      }
      case QUIT -> {
        List<String> running =
            allTabs().stream()
                .filter(
                    each -> each instanceof TerminalTab terminal && terminal.hasRunningProgram())
                .map(Tab::title)
                .toList();
        confirm(
            !running.isEmpty(),
            "Quit Sidedesk?",
            "This ends "
                + Text.count(running.size(), "running program")
                + ": "
                + String.join(", ", running)
                + ".",
            "Quit",
            quit);
      }
      default -> {
        return tab != null && panel != null && performOn(shortcut, tab, panel);
      }
    }
    return true;
  }

  private boolean performOn(Shortcut shortcut, Tab tab, TabPanel panel) {
    List<Tab> all = allTabs();
    switch (shortcut) {
      case CLOSE -> close(tab);
      case SPLIT -> toggleSplit(tab);
      case COMMENT -> panel.body().comment();
      case PAUSE ->
          control(
              ownerOf(tab), ownerOf(tab).control() == Control.OPEN ? Control.PAUSED : Control.OPEN);
      case NEXT, PREVIOUS -> {
        if (!all.isEmpty())
          choose(
              all.get(
                  Math.floorMod(
                      all.indexOf(tab) + (shortcut == Shortcut.NEXT ? 1 : -1), all.size())),
              true);
      }
      default -> {
        return panel.body().perform(shortcut);
      }
    }
    return true;
  }
}
