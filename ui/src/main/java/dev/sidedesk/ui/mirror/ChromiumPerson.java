package dev.sidedesk.ui.mirror;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.chromium.ChromiumEngine;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.QuietWindows;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.stage.FileChooser;
import javafx.stage.Window;

/** Shows the person what a headless Chromium cannot: file choosers and drop-down lists. */
public record ChromiumPerson(Node view, BooleanSupplier acts) implements ChromiumEngine.Person {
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
      Point2D mouse = new javafx.scene.robot.Robot().getMousePosition();
      if (view.getScene() != null)
        menu.show(view.getScene().getWindow(), mouse.getX() + 2, mouse.getY() + 2);
      if (!menu.isShowing()) picked.complete(-1);
    });
    return picked.join();
  }

  @Override
  public void copied(String text) {
    Fx.later(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text)));
  }
}
