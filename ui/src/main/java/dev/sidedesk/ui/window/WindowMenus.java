package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.item;

import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The window's menus. */
record WindowMenus(WindowCommands window, Owners owners) {

  /** The items of the sidebar's menu button. */
  List<MenuItem> items() {
    Menu recent = new Menu("Open recent");
    for (Path folder : owners.recent().folders())
      recent
          .getItems()
          .add(item(Wording.folder(folder, owners.env()), () -> window.openProject(folder)));
    recent.setDisable(recent.getItems().isEmpty());
    List<MenuItem> items = new ArrayList<>();
    Stream.of(
            Shortcut.OPEN_FOLDER,
            Shortcut.START_APP,
            Shortcut.NEW_PAGE,
            Shortcut.NEW_TERMINAL,
            Shortcut.INBOX,
            Shortcut.COMMENTS,
            Shortcut.FLOWS,
            Shortcut.ACTIVITY,
            Shortcut.TOGGLE_SIDEBAR,
            Shortcut.PALETTE,
            Shortcut.SETTINGS,
            Shortcut.QUIT)
        .forEach(each -> items.add(item(each.tip(), () -> window.perform(each))));
    items.add(1, recent);
    items.add(2, new SeparatorMenuItem());
    items.add(items.size() - 2, new SeparatorMenuItem());
    return items;
  }

  /** The macOS menu bar. */
  MenuBar menuBar() {
    Menu menu = new Menu("Tabs");
    Stream.of(Shortcut.values())
        .forEach(each -> menu.getItems().add(item(each.tip(), () -> window.perform(each))));
    MenuBar bar = new MenuBar(menu);
    bar.setUseSystemMenuBar(true);
    return bar;
  }
}
