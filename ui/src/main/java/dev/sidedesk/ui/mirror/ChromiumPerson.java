package dev.sidedesk.ui.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.chromium.Person;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.QuietWindows;
import java.io.File;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.FileChooser;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import javafx.stage.Window;

/**
 * Shows the person what a headless Chromium cannot: file choosers, drop-down lists, calendars, the
 * context menu and the cursor.
 */
public record ChromiumPerson(Node view, BooleanSupplier acts) implements Person {
  @Override
  public boolean isActing() {
    return acts.getAsBoolean();
  }

  @Override
  public List<Path> chooseFiles(boolean several) {
    CompletableFuture<List<Path>> chosen = new CompletableFuture<>();
    Fx.later(() -> {
      QuietWindows.countNativeDialog(1);
      try {
        FileChooser chooser = new FileChooser();
        Window window = view.getScene().getWindow();
        Stream<File> files =
            several
                ? requireNonNullElse(chooser.showOpenMultipleDialog(window), List.<File>of())
                    .stream()
                : Stream.ofNullable(chooser.showOpenDialog(window));
        chosen.complete(files.map(File::toPath).toList());
      } finally {
        QuietWindows.countNativeDialog(-1);
        chosen.complete(List.of());
      }
    });
    return chosen.join();
  }

  @Override
  public int pick(List<String> options, int selected) {
    CompletableFuture<Integer> picked = new CompletableFuture<>();
    Fx.later(() -> {
      ContextMenu menu = new ContextMenu();
      for (int i = 0; i < options.size(); i++) {
        int index = i;
        CheckMenuItem item = new CheckMenuItem(Text.line(options.get(i), 80));
        item.setMnemonicParsing(false);
        item.setSelected(i == selected);
        item.setOnAction(_ -> picked.complete(index));
        menu.getItems().add(item);
      }
      menu.setOnHidden(_ -> Fx.later(() -> picked.complete(-1)));
      showAtPointer(menu);
      if (!menu.isShowing()) picked.complete(-1);
    });
    return picked.join();
  }

  @Override
  public void copied(String text) {
    Fx.later(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
  }

  private void showAtPointer(PopupWindow popup) {
    Point2D mouse = new javafx.scene.robot.Robot().getMousePosition();
    if (view.getScene() != null)
      popup.show(view.getScene().getWindow(), mouse.getX() + 2, mouse.getY() + 2);
  }

  @Override
  public String pickDay(String shown) {
    CompletableFuture<String> picked = new CompletableFuture<>();
    Fx.later(() -> {
      atlantafx.base.controls.Calendar calendar =
          new atlantafx.base.controls.Calendar(
              shown.matches("\\d{4}-\\d\\d-\\d\\d") ? LocalDate.parse(shown) : null);
      Popup popup = new Popup();
      popup.getContent().add(calendar);
      popup.setAutoHide(true);
      calendar
          .valueProperty()
          .addListener((_, _, day) -> {
            picked.complete(String.valueOf(day));
            popup.hide();
          });
      popup.setOnHidden(_ -> picked.complete(""));
      showAtPointer(popup);
      if (!popup.isShowing()) picked.complete("");
    });
    return picked.join();
  }

  @Override
  public void showMenu(String link) {
    Fx.later(() -> {
      if (view.getUserData() instanceof PageMenu menu) showAtPointer(menu.forLink(link));
    });
  }

  @Override
  public void showCursor(String name) {
    Fx.later(() ->
        view.setCursor(
            switch (name) {
              case "pointer" -> Cursor.HAND;
              case "text" -> Cursor.TEXT;
              case "grab" -> Cursor.OPEN_HAND;
              case "grabbing" -> Cursor.CLOSED_HAND;
              case "move", "all-scroll" -> Cursor.MOVE;
              case "crosshair", "cell" -> Cursor.CROSSHAIR;
              case "wait", "progress" -> Cursor.WAIT;
              case "none" -> Cursor.NONE;
              case "col-resize", "ew-resize", "e-resize", "w-resize" -> Cursor.H_RESIZE;
              case "row-resize", "ns-resize", "n-resize", "s-resize" -> Cursor.V_RESIZE;
              case "nwse-resize", "se-resize", "nw-resize" -> Cursor.SE_RESIZE;
              case "nesw-resize", "ne-resize", "sw-resize" -> Cursor.NE_RESIZE;
              default -> Cursor.DEFAULT;
            }));
  }
}
