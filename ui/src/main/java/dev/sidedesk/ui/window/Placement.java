package dev.sidedesk.ui.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.ui.fx.Fx;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Window;

/**
 * Where the window and the preview were, and whether the window is pinned, kept between runs. FX
 * thread only.
 */
final class Placement {

  private final ObjectNode saved;
  private final Runnable save;

  Placement(Home home, Consumer<String> onProblem) {
    StateFile file = new StateFile(home.window(), StoredFormat.WINDOW, onProblem);
    saved = file.read();
    ExecutorService writer = Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());
    save =
        Fx.throttled(
            300,
            () -> {
              ObjectNode copy = saved.deepCopy();
              writer.execute(() -> file.save(copy));
            });
  }

  /** The saved bounds, if enough of them is still on a screen. */
  Optional<Rectangle2D> bounds(String name) {
    JsonNode box = saved.path(name);
    Rectangle2D bounds =
        new Rectangle2D(
            box.path(0).asDouble(),
            box.path(1).asDouble(),
            Math.max(0, box.path(2).asDouble()),
            Math.max(0, box.path(3).asDouble()));
    return Optional.of(bounds)
        .filter(_ ->
            bounds.getWidth() > 100
                && !Screen.getScreensForRectangle(
                        bounds.getMinX() + 40, bounds.getMinY(), bounds.getWidth() - 80, 40)
                    .isEmpty());
  }

  /** The bounds, made smaller and moved as far as their screen needs. */
  static Rectangle2D withinScreen(Rectangle2D bounds) {
    Rectangle2D screen =
        Screen.getScreensForRectangle(bounds).stream()
            .findFirst()
            .orElse(Screen.getPrimary())
            .getVisualBounds();
    double width = Math.min(bounds.getWidth(), screen.getWidth());
    double height = Math.min(bounds.getHeight(), screen.getHeight());
    return new Rectangle2D(
        Math.clamp(bounds.getMinX(), screen.getMinX(), screen.getMaxX() - width),
        Math.clamp(bounds.getMinY(), screen.getMinY(), screen.getMaxY() - height),
        width,
        height);
  }

  /** Keeps a window's bounds as they change while it shows. */
  void remember(String name, Window window) {
    Stream.of(
            window.xProperty(), window.yProperty(), window.widthProperty(), window.heightProperty())
        .forEach(property ->
            property.addListener((_, _, _) -> {
              if (!window.isShowing()
                  || Double.isNaN(
                      window.getX() + window.getY() + window.getWidth() + window.getHeight()))
                return;
              saved
                  .putArray(name)
                  .add(window.getX())
                  .add(window.getY())
                  .add(window.getWidth())
                  .add(window.getHeight());
              save.run();
            }));
  }

  boolean isPinned() {
    return saved.path("pinned").asBoolean();
  }

  void setPinned(boolean pinned) {
    saved.put("pinned", pinned);
    save.run();
  }

  boolean isSidebarHidden() {
    return saved.path("sidebar_hidden").asBoolean();
  }

  void setSidebarHidden(boolean hidden) {
    saved.put("sidebar_hidden", hidden);
    save.run();
  }
}
