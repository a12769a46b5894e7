package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.LoadListenerClient;
import com.sun.webkit.WebPage;
import com.sun.webkit.event.WCFocusEvent;
import com.sun.webkit.graphics.WCRectangle;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.engine.Folders;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.QuietWindows;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.web.WebEngine;
import javafx.scene.web.WebView;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/**
 * WebKit's callbacks for one page: its loads, dialogs and popups. They keep it from reaching the
 * person's focus, mouse, printer and file chooser on an agent's behalf.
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
          switch (method) {
            case "chooseFile" -> {
              return chooseFiles(
                  Boolean.TRUE.equals(arguments[1]),
                  arguments[2] instanceof String accepted && !accepted.isEmpty());
            }
            case "startDrag" -> {
              if (!engine.isAgentCalling()) return Internals.PASS;
              pointer.dragStarted((String[]) arguments[5], (Object[]) arguments[6]);
            }
            case "getViewBounds" -> {
              // running.js asks for this before each of the page's callbacks.
              WebViews.noteActive(engine);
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

  private @Nullable Object chooseFiles(boolean several, boolean filtered) {
    boolean folder = engine.holdsInAnyFrame("asksForFolder", Json.object());
    if (!engine.isPersonActing()) return supply(events.chooseFiles(), folder);
    return (Internals.Around)
        chooser -> {
          QuietWindows.countNativeDialog(1);
          try {
            if (!folder) return filtered ? chooser.call() : supply(chooseAny(several), false);
            File chosen = new DirectoryChooser().showDialog(engine.node().getScene().getWindow());
            return supply(chosen == null ? List.of() : List.of(chosen.toPath()), true);
          } finally {
            QuietWindows.countNativeDialog(-1);
          }
        };
  }

  /** WebView's own chooser has the filter *.*, which hides names such as Dockerfile. */
  private List<Path> chooseAny(boolean several) {
    FileChooser chooser = new FileChooser();
    Window owner = engine.node().getScene().getWindow();
    List<File> chosen =
        several
            ? chooser.showOpenMultipleDialog(owner)
            : Stream.ofNullable(chooser.showOpenDialog(owner)).toList();
    return chosen == null ? List.of() : chosen.stream().map(File::toPath).toList();
  }

  /** The files' names for WebKit, which takes null for none. */
  private String @Nullable [] supply(List<Path> given, boolean folder) {
    List<Path> files = Folders.flatten(given);
    if (folder) {
      boolean isOne = given.size() == 1 && Files.isDirectory(given.getFirst());
      List<String> paths =
          files.stream()
              .map(file -> isOne ? Folders.relativePath(given.getFirst(), file) : "")
              .toList();
      engine.callInAll("expectFolder", Json.object().set("paths", Json.array(paths)));
    }
    return files.isEmpty() ? null : files.stream().map(Path::toString).toArray(String[]::new);
  }

  void listen(WebEngine web, FrameScripts scripts) {
    page.addLoadListenerClient(
        new LoadListenerClient() {
          @Override
          public void dispatchLoadEvent(
              long frame, int state, String url, String type, double progress, int error) {
            // Any call has the scripts catch up with a document that reused its window. One from
            // inside this listener can crash the JVM.
            if (state == DOCUMENT_AVAILABLE)
              later(() ->
                  engine.evaluate(
                      Long.toString(frame),
                      engine.setup().injected().name() + ".call('title',{},0)"));
            if (engine.isClosed() || frame != page.getMainFrame()) return;
            if (state == PAGE_STARTED) events.loading(url);
            if (state == TITLE_RECEIVED || state == PAGE_FINISHED)
              later(() -> events.titled(requireNonNullElse(page.getTitle(frame), "")));
            if (state == PAGE_FINISHED || state == LOAD_FAILED || state == LOAD_STOPPED)
              events.loadEnded();
            if (state != PROGRESS_CHANGED)
              scripts.expectsDocument = state == PAGE_STARTED || state == PAGE_REDIRECTED;
          }

          @Override
          public void dispatchResourceLoadEvent(
              long frame, int state, String url, String type, double progress, int error) {}
        });
    web.setOnAlert(event -> events.dialog("alert", event.getData(), ""));
    web.setConfirmHandler(message -> events.dialog("confirm", message, "") != null);
    web.setPromptHandler(
        data -> events.dialog("prompt", data.getMessage(), data.getDefaultValue()));
    web.setCreatePopupHandler(_ -> {
      List<WebViewEngine> made = new ArrayList<>();
      boolean opened =
          events.popup(popup -> {
            made.add(new WebViewEngine(popup));
            made.getFirst().requests.openedBy(engine.requests);
            return made.getFirst();
          });
      return opened ? made.getFirst().engine : null;
    });
  }

  /**
   * Has the page keep the focus as far as it can tell. Losing it would close the menu that the
   * person wants to comment on.
   */
  void keepFocus(WebView view) {
    WCFocusEvent gained = new WCFocusEvent(WCFocusEvent.FOCUS_GAINED, WCFocusEvent.UNKNOWN);
    page.dispatchFocusEvent(gained);
    view.focusedProperty()
        .addListener(_ -> {
          if (view.isFocused()) return;
          engine.callInAll("muteFocus", Json.object().put("on", true));
          later(() -> {
            page.dispatchFocusEvent(gained);
            engine.callInAll("muteFocus", Json.object().put("on", false));
          });
        });
  }

  private void later(Runnable work) {
    Fx.later(() -> {
      if (!engine.isClosed()) work.run();
    });
  }
}
