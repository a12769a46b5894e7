package dev.sidedesk.app.launch;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The PATH of the user's login shell, which an application started from the macOS dock does not
 * get.
 */
public final class LoginShell {
  private LoginShell() {}

  public static Map<String, String> withPath(Map<String, String> env) {
    try {
      ProcessBuilder builder =
          new ProcessBuilder(env.getOrDefault("SHELL", "/bin/zsh"), "-ilc", "/usr/bin/env")
              .redirectInput(new File("/dev/null"))
              .redirectError(ProcessBuilder.Redirect.DISCARD);
      builder.environment().putAll(env);
      Process shell = builder.start();
      CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(shell::destroyForcibly);
      Map<String, String> merged = new HashMap<>(env);
      shell
          .inputReader()
          .lines()
          .filter(line -> line.startsWith("PATH="))
          .findFirst()
          .ifPresent(line -> merged.put("PATH", line.substring(5)));
      return merged;
    } catch (IOException | UncheckedIOException e) {
      return env;
    }
  }
}
