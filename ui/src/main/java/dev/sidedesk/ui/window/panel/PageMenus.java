package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.choice;
import static dev.sidedesk.ui.look.Parts.copy;
import static dev.sidedesk.ui.look.Parts.item;

import dev.sidedesk.base.Key;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.chromium.Person;
import dev.sidedesk.ui.mirror.PageGestures;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.jspecify.annotations.Nullable;

/**
 * The menus of a page: its engine, its size, and the context menu that a headless Chromium lacks.
 */
record PageMenus(PageTab tab, Owner owner, WindowCommands window) {
  private static final List<String> ENGINE_TITLES = List.of("Automatic", "WebView", "Chromium");

  List<MenuItem> engine() {
    List<MenuItem> items = new ArrayList<>();
    Menu project = new Menu("New tabs in " + owner.label());
    project.getItems().add(projectChoice("As in Settings", ""));
    for (int i = 0; i < ENGINE_TITLES.size(); i++) {
      String engine = Settings.ENGINES.get(i);
      items.add(
          choice(
              ENGINE_TITLES.get(i),
              tab.view().engineChoice().equals(engine),
              () -> tab.person().chooseEngine(engine)));
      project.getItems().add(projectChoice(ENGINE_TITLES.get(i), engine));
    }
    items.addAll(List.of(new SeparatorMenuItem(), project));

    return items;
  }

  private MenuItem projectChoice(String title, String engine) {
    return choice(
        title,
        tab.view().projectEngine().equals(engine),
        () -> window.actions().inBackground(() -> tab.view().setProjectEngine(engine)));
  }

  /** The sizes to give the page. {@code onResized} runs after one is chosen. */
  List<MenuItem> sizes(Runnable onResized) {
    List<MenuItem> items = new ArrayList<>(List.of(sizeItem("Fill the window", null, onResized)));
    for (String preset :
        List.of("Phone 390x844", "Tablet 820x1180", "Laptop 1280x800", "Desktop 1920x1080"))
      items.add(sizeItem(preset, Size.parse(preset.substring(preset.indexOf(' '))), onResized));
    return items;
  }

  private MenuItem sizeItem(String title, @Nullable Size size, Runnable onResized) {
    return item(
        title,
        () -> {
          tab.setSize(size);
          owner.personDid(
              tab, () -> size == null ? "let the page fill the window" : "set the size to " + size);
          onResized.run();
        });
  }

  ContextMenu context(Person.MenuTarget target, PageGestures page) {
    List<MenuItem> items = new ArrayList<>();
    items.addAll(addressItems("link", target.link()));
    items.addAll(addressItems("image", target.image()));
    if (target.editable() && target.selected())
      items.add(edit("Cut", () -> page.press(new Key("x", Key.SHORTCUT))));
    if (target.selected()) items.add(edit("Copy", () -> page.press(new Key("c", Key.SHORTCUT))));
    if (target.editable()) items.add(edit("Paste", page::paste));
    items.addAll(
        List.of(
            edit("Select all", () -> page.press(new Key("a", Key.SHORTCUT))),
            new SeparatorMenuItem()));
    Stream.of(Shortcut.BACK, Shortcut.FORWARD, Shortcut.RELOAD, Shortcut.COMMENT, Shortcut.INSPECT)
        .forEach(each -> items.add(item(each.title(), () -> window.perform(each))));
    return new ContextMenu(items.toArray(MenuItem[]::new));
  }

  private MenuItem edit(String title, Runnable work) {
    return item(
        title,
        () -> {
          tab.person().noteInput();
          work.run();
        });
  }

  private List<MenuItem> addressItems(String what, String address) {
    return !address.matches("https?://.*")
        ? List.of()
        : List.of(
            item("Open " + what + " in a new tab", () -> window.open(owner, Kind.BROWSER, address)),
            item("Copy " + what + " address", () -> copy(address)),
            new SeparatorMenuItem());
  }

  /** Opens an address in a new tab of this page's session, and stays on this one. */
  void openBehind(String address) {
    window
        .actions()
        .open(
            owner,
            OpenRequest.page(tab.session().isEmpty() ? null : tab.session(), Interaction.LOOK),
            opened -> ((PageTab) opened).person().openAddress(address, owner.person()));
  }
}
