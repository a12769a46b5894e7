package dev.sidedesk.ui.fx;

import com.sun.jna.Callback;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What JavaFX does not offer of AppKit, through the Objective-C runtime. FX thread only, which
 * there is the main one.
 */
public final class MacApplication {
  /** NSActivityUserInitiatedAllowingIdleSystemSleep. */
  private static final long USER_INITIATED = 0x00EFFFFFL;

  private static final long REGULAR_POLICY = 0;

  /** Held, since JNA frees a callback that has been collected. */
  private static final List<Callback> CALLBACKS = new ArrayList<>();

  /**
   * The signature of applicationShouldHandleReopen:hasVisibleWindows:. JNA calls only public types.
   */
  public interface Reopen extends Callback {
    byte invoke(Pointer self, Pointer selector, Pointer application, byte hasWindows);
  }

  private MacApplication() {}

  private static Pointer runtime(String function, Object... arguments) {
    return NativeLibrary.getInstance("objc").getFunction(function).invokePointer(arguments);
  }

  private static Pointer send(Pointer receiver, String selector, Object... arguments) {
    return runtime(
        "objc_msgSend",
        Stream.concat(
                Stream.of(receiver, runtime("sel_registerName", selector)), Stream.of(arguments))
            .toArray());
  }

  private static Pointer application() {
    return send(runtime("objc_getClass", "NSApplication"), "sharedApplication");
  }

  /** Keeps App Nap from slowing a desk that shows no window. The Mac may still sleep. */
  public static void stayAwake() {
    Pointer reason =
        send(runtime("objc_getClass", "NSString"), "stringWithUTF8String:", "Running agents' tabs");
    send(
        send(
            send(runtime("objc_getClass", "NSProcessInfo"), "processInfo"),
            "beginActivityWithOptions:reason:",
            USER_INITIATED,
            reason),
        "retain");
  }

  /** Gives a desk that an agent started its dock icon, its menu bar and the keyboard. */
  public static void comeForward() {
    send(application(), "setActivationPolicy:", REGULAR_POLICY);
    send(application(), "activateIgnoringOtherApps:", (byte) 1);
  }

  /** Runs work at each click on the dock's icon, also while the application is active. */
  public static void onReopen(Runnable work) {
    Reopen reopen =
        (_, _, _, _) -> {
          Fx.later(work);
          return 0;
        };
    CALLBACKS.add(reopen);
    runtime(
        "class_addMethod",
        runtime("object_getClass", send(application(), "delegate")),
        runtime("sel_registerName", "applicationShouldHandleReopen:hasVisibleWindows:"),
        reopen,
        "c@:@c");
  }
}
