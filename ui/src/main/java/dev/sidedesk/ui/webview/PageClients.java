package dev.sidedesk.ui.webview;

import com.sun.webkit.WebPage;
import com.sun.webkit.graphics.WCRectangle;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.ui.fx.QuietWindows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps a page from reaching the person's focus, mouse, printer and file chooser on an agent's
 * behalf.
 */
record PageClients(
    WebViewEngine engine, WebPage page, WebPointer pointer, PageEngine.Events events) {
  void install() {
    Internals.override(
        page,
        "pageClient",
        (method, _) ->
            switch (method) {
              case "setFocus" -> null;
              // With no container, WebKit's context menu and a list's popup cannot open on the
              // person's screen.
              case "getContainer" -> engine.isAgentCalling() ? null : Internals.PASS;
              case "transferFocus", "setTooltip", "setCursor" ->
                  engine.isAgentCalling() || engine.isOffScreen() ? null : Internals.PASS;
              case "getScreenBounds" ->
                  engine.isOffScreen()
                      ? new WCRectangle(
                          0,
                          0,
                          Math.max(1920, engine.size().width()),
                          Math.max(1080, engine.size().height()))
                      : Internals.PASS;
              default -> Internals.PASS;
            });
    Internals.override(
        page,
        "uiClient",
        (method, arguments) -> {
          boolean persons = engine.isPersonActing();
          switch (method) {
            case "chooseFile" -> {
              if (persons) {
                QuietWindows.countNativeDialog(1);

                return (Internals.Around)
                    chooser -> {
                      try {
                        return chooser.call();
                      } finally {
                        QuietWindows.countNativeDialog(-1);
                      }
                    };
              }
              List<Path> files = events.chooseFiles();
              return files.isEmpty()
                  ? null
                  : files.stream()
                      .flatMap(PageClients::filesIn)
                      .map(Path::toString)
                      .toArray(String[]::new);
            }
            case "startDrag" -> {
              if (!engine.isAgentCalling()) return Internals.PASS;
              pointer.dragStarted((String[]) arguments[5], (Object[]) arguments[6]);
            }
            case "getViewBounds" -> {
              return new WCRectangle(0, 0, engine.size().width(), engine.size().height());
            }
            case "closePage" -> events.closeRequested();
            case "print" -> {}
            default -> {
              return Internals.PASS;
            }
          }
          return null;
        });
  }

  private static Stream<Path> filesIn(Path path) {
    if (!Files.isDirectory(path)) return Stream.of(path);
    try (Stream<Path> all = Files.walk(path.toRealPath())) {
      return all.filter(Files::isRegularFile).toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
