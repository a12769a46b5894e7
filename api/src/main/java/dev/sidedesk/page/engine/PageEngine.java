package dev.sidedesk.page.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Size;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.state.AgentClipboard;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The little that the driver needs of a browser engine. Any thread may call it, and gets an answer
 * or a failure in bounded time.
 */
public interface PageEngine {

  /** Makes an engine. */
  interface Source {
    PageEngine create(Setup setup);
  }

  /** Makes all the engines of one kind. */
  interface Provider extends Source {
    /** Writes out what the engines hold back from the disk, as the desk is about to end. */
    void flush();

    /** Whether {@link #create} can work for a caller with these variables. */
    boolean isInstalled(Map<String, String> env);
  }

  /**
   * What an engine is made with.
   *
   * @param storage the owner's folder for it
   * @param env the caller's variables, which may name the browser to use
   * @param profile a Chrome profile to work on a copy of
   */
  record Setup(
      Path storage,
      Size size,
      Injected injected,
      Traffic traffic,
      Events events,
      Map<String, String> env,
      @Nullable Path profile) {}

  /** A frame; the top one has an empty parent. */
  record Frame(String id, String parent) {}

  /** What a page does by itself. The engine's own thread calls these, so none may wait. */
  interface Events {
    void loading(String url);

    /** The top frame's load is over: done, failed or called off. */
    void loadEnded();

    void titled(String title);

    /** Something that the injected scripts emitted. */
    void signal(String kind, JsonNode data);

    /** A message of the engine's own, such as a refused cross-origin request. */
    void console(String level, String text, String stack);

    /** Answers an alert, confirm or prompt; null dismisses it. */
    @Nullable String dialog(String kind, String message, String suggestion);

    /** The files and folders for a chooser that the person did not open. */
    List<Path> chooseFiles();

    /** The page has asked for a popup, which the engine hands over a little later. */
    void popupAsked();

    /** Makes a tab for a popup, around the engine that {@code maker} gives. False refuses it. */
    boolean popup(Source maker);

    /** What an agent's copy and paste use. */
    AgentClipboard clipboard();

    void closeRequested();

    /** The engine is of no more use, for the reason in this sentence. */
    void crashed(String what);
  }

  /** An ability that only some engines have, such as a way to show the page. */
  default <T> Optional<T> capability(Class<T> type) {
    return Optional.of(this).filter(type::isInstance).map(type::cast);
  }

  void load(String url);

  /** Goes through the history; false where there is nothing in that direction. */
  boolean go(int steps);

  /** Whether there is a page that many steps away in the history. For the window's thread. */
  boolean canGo(int steps);

  void reload();

  /** The addresses of the history, and the place of the present one. */
  record History(List<String> addresses, int index) {}

  History history();

  /** False once it has crashed. */
  boolean isAlive();

  /**
   * Why the engine may be keeping requests waiting that are not in the tab's {@link Traffic} yet;
   * empty if it cannot be.
   */
  default Optional<String> congestion() {
    return Optional.empty();
  }

  /**
   * Sets the colour scheme, null for the default, and whether the page takes itself for a phone's.
   */
  void emulate(@Nullable String colorScheme, boolean phone);

  /**
   * Tells the page that its network went or came back, and breaks its sockets. {@link Traffic}
   * stops its requests.
   */
  void setOffline(boolean offline);

  /** Runs a script before each new document's own, and returns what stops that without waiting. */
  Runnable beforeDocuments(String script);

  /**
   * Calls a function on each closed shadow root, which scripts cannot find if the parser made it.
   */
  void callOnClosedShadowRoots(String function);

  void resize(Size size);

  Size size();

  String topFrame();

  /** The frames, parents first. Each parent's scripts have been told which element holds which. */
  List<Frame> frames();

  /** The text that an expression gives in a frame; null if the frame is gone or runs no scripts. */
  @Nullable String evaluate(String frame, String expression);

  /**
   * Calls an operation in a frame; empty if the frame is gone or runs no scripts. An engine runs
   * one call at a time, from {@link Injected#expression} to {@link Injected#result}, so no ref is
   * given out twice.
   */
  Optional<ScriptCall.Result> call(String frame, ScriptCall call);

  /**
   * Runs a script in the top frame under any policy, as a user's gesture, and hands its value to
   * the injected {@code keep}. It then makes the call, before any navigation that the script began.
   */
  Optional<ScriptCall.Result> script(String source, ScriptCall afterwards);

  PageInput input();

  DevTools devTools();

  /** Waits until the page has been through a frame, which is when it hears of a new size. */
  void draw();

  /** A fresh picture of the viewport. */
  BufferedImage capture();

  /** A fresh picture of a part of the document, in view or not. */
  BufferedImage capture(Box part);

  /**
   * A part of the document, cut from the viewport's picture if it is all in view, which is faster.
   */
  default BufferedImage capture(Box part, Box viewport) {
    Box inView =
        part.moved(-viewport.x(), -viewport.y()).within(viewport.width(), viewport.height());
    // A phone shows a page that is too wide for it at another scale, or only in part.
    if (viewport.width() != size().width()
        || inView.isEmpty()
        || inView.width() < part.width() - 1
        || inView.height() < part.height() - 1) return capture(part);
    BufferedImage whole = capture();
    Box cut = inView.within(whole.getWidth(), whole.getHeight());
    return whole.getSubimage((int) cut.x(), (int) cut.y(), (int) cut.width(), (int) cut.height());
  }

  void close();
}
