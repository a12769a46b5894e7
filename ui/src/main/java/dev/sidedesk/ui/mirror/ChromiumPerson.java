package dev.sidedesk.ui.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Box;
import dev.sidedesk.page.chromium.Person;
import dev.sidedesk.page.person.Editing;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.QuietWindows;
import dev.sidedesk.ui.look.Look;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.FileChooser;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import javafx.stage.Window;

/**
 * Shows the person what a headless Chromium cannot: file choosers, pickers, the context menu,
 * tooltips and the cursor.
 */
public record ChromiumPerson(
    Node view,
    BooleanSupplier acts,
    Editing editing,
    Function<MenuTarget, ContextMenu> menus,
    Tooltip tooltip)
    implements Person {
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
  public int pick(OptionList list) {
    return ask(-1, (width, pick) -> Pickers.list(list, width, pick));
  }

  @Override
  public String pickColour(String shown) {
    return ask("", (_, pick) -> Pickers.palette(shown, pick));
  }

  /**
   * Shows a picker under its control, and waits for the answer. The picker is made for the
   * control's width on the screen.
   */
  private <T> T ask(T dismissed, BiFunction<Double, Consumer<T>, Region> picker) {
    Box control = editing.pickersControl().filter(box -> !box.isEmpty()).orElse(null);
    CompletableFuture<T> answer = new CompletableFuture<>();
    Fx.later(() -> {
      Popup popup = new Popup();
      Bounds under =
          control == null
              ? null
              : view.localToScreen(
                  new BoundingBox(control.x(), control.y(), control.width(), control.height()));
      StackPane root =
          new StackPane(
              picker.apply(
                  under == null ? 0 : under.getWidth(),
                  picked -> {
                    answer.complete(picked);
                    popup.hide();
                  }));
      Look.dressPopup(root);
      popup.getContent().add(root);
      popup.setAutoHide(true);
      popup.setOnHidden(_ -> answer.complete(dismissed));
      if (under == null) showAtPointer(popup);
      else popup.show(view.getScene().getWindow(), under.getMinX(), under.getMaxY());
      if (!popup.isShowing()) answer.complete(dismissed);
    });
    return answer.join();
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
  public String pickDay(Days days) {
    return ask("", (_, pick) -> Pickers.calendar(days, pick));
  }

  @Override
  public void showMenu(MenuTarget target) {
    Fx.later(() -> showAtPointer(menus.apply(target)));
  }

  @Override
  public void showAtPointer(String cursor, String title) {
    Fx.later(() -> {
      view.setCursor(cursorNamed(cursor));
      if (title.equals(tooltip.getText())) return;
      tooltip.hide();
      tooltip.setText(title);
      if (title.isBlank()) Tooltip.uninstall(view, tooltip);
      else Tooltip.install(view, tooltip);
    });
  }

  private static Cursor cursorNamed(String name) {
    return switch (name) {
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
    };
  }
}
