package dev.sidedesk.app.launch;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The two ends of a process's life: leaving its starter's session, so that closing that terminal
 * does not end it, and exiting.
 */
public final class Sessions {
  private Sessions() {}

  /**
   * Ends the process at once, since WebKit's exit handlers can crash or hang. A run that records a
   * start-up cache needs the JVM's own exit.
   */
  public static void exit(int code) {
    if (Boolean.getBoolean("sidedesk.training")) System.exit(code);
    Runtime.getRuntime().halt(code);
  }

  /** Leaves the starter's session, unless the setsid program has done that already. */
  public static void leaveStarters() {
    if (Files.isExecutable(Path.of("/usr/bin/setsid"))) return;
    com.sun.jna.NativeLibrary.getInstance("c").getFunction("setsid").invokeInt(new Object[0]);
  }
}
