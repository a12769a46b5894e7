package dev.sidedesk.ui.fx;

import dev.sidedesk.client.Address;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.stage.Popup;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import javafx.stage.Window;

/**
 * Shows windows without taking the keyboard, which JavaFX has no public way to do. FX thread only.
 */
public final class QuietWindows {
  private QuietWindows() {}

  /** Glass's Window.Level.FLOATING. */
  private static final int FLOATING_LEVEL = 2;

  private static int nativeDialogs;
  private static Runnable endQuiet = () -> {};

  /**
   * Shows a popup with no window behind it. Unlike any stage, it takes clicks but never the focus.
   */
  public static void show(Popup popup) {
    try {
      if (popup.getOwnerWindow() == null) {
        Stage neverShown = new Stage();
        neverShown.setScene(new Scene(new Group()));
        Field owner = PopupWindow.class.getDeclaredField("ownerWindow");
        owner.setAccessible(true);
        ReadOnlyObjectWrapper.class
            .getMethod("set", Object.class)
            .invoke(owner.get(popup), neverShown);
      }
      Method show = Window.class.getDeclaredMethod("show");
      show.setAccessible(true);
      show.invoke(popup);
      // Only X11 keeps a popup above other applications by itself.
      Object glass = glassOf(popup);
      glass.getClass().getMethod("setLevel", int.class).invoke(glass, FLOATING_LEVEL);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX cannot show a popup by itself", e);
    }
  }

  /**
   * Puts a stage in front of other applications' windows. It gets the keyboard only when the person
   * turns to it.
   */
  public static void raise(Stage stage) {
    if (stage.isFocused() && stage.isShowing()) return;
    try {
      if (stage.isIconified()) stage.hide();
      stage.setIconified(false);
      // Making the native window early allows telling it to refuse the focus before it appears.
      if (!stage.isShowing())
        Class.forName("com.sun.javafx.stage.WindowHelper")
            .getMethod("visibleChanging", Window.class, boolean.class)
            .invoke(null, stage, true);
      Object glass = glassOf(stage);
      Method focusable = glass.getClass().getMethod("setFocusable", boolean.class);
      focusable.invoke(glass, false);
      stage.setAlwaysOnTop(true);
      stage.show();
      endQuiet =
          () -> {
            stage.setAlwaysOnTop(false);
            try {
              if (stage.isShowing()) focusable.invoke(glass, true);
            } catch (ReflectiveOperationException closedMeanwhile) {
              // The next showing makes a new native window.
            }
          };
      Fx.after(300, QuietWindows::allowFocus);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX cannot show a window without the focus", e);
    }
  }

  /** Lets a window that has just been raised take the focus now, as when the person asks for it. */
  public static void allowFocus() {
    endQuiet.run();
    endQuiet = () -> {};
  }

  private static Object glassOf(Window window) throws ReflectiveOperationException {
    return call(
        call(window, Window.class, "getPeer"),
        Class.forName("com.sun.javafx.tk.quantum.WindowStage"),
        "getPlatformWindow");
  }

  private static Object call(Object target, Class<?> type, String name)
      throws ReflectiveOperationException {
    Method method = type.getDeclaredMethod(name);
    method.setAccessible(true);
    return method.invoke(target);
  }

  /** Counts a native dialog of ours in or out. Its taking the focus is not the person leaving. */
  public static void countNativeDialog(int change) {
    nativeDialogs += change;
    if (change > 0 && !Address.MAC) keepDispatching();
  }

  public static boolean hasNativeDialog() {
    return nativeDialogs > 0;
  }

  /**
   * GTK runs its own loop for a dialog, but JavaFX would hold every other task back until the one
   * that opened it returns.
   */
  private static void keepDispatching() {
    try {
      Object glass =
          Class.forName("com.sun.glass.ui.Application").getMethod("GetApplication").invoke(null);
      Field field = glass.getClass().getDeclaredField("invokeLaterDispatcher");
      field.setAccessible(true);
      if (field.get(glass) instanceof Object dispatcher)
        call(dispatcher, dispatcher.getClass(), "notifyEnteringNestedEventLoop");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This JavaFX has no dispatcher of tasks", e);
    }
  }
}
