package dev.sidedesk.security.permission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.client.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Whether bubblewrap works here. It may be installed and yet be denied its namespaces.
 *
 * @param program null where it cannot be used
 * @param problem why not, with the remedy; else empty
 */
public record Bubblewrap(@Nullable Path program, String problem) {
  /** Tests bubblewrap by running a no-op shell in it. */
  public static Bubblewrap probe(Map<String, String> env, boolean withoutNetwork) {
    if (Address.MAC
        || !(Programs.find("bwrap", env, Path.of("/")).orElse(null) instanceof Path found))
      return new Bubblewrap(null, "Bubblewrap is missing (Linux: sudo apt-get install bubblewrap)");
    String output;
    try {
      Process trial =
          new ProcessBuilder(
                  found.toString(),
                  "--unshare-pid",
                  withoutNetwork ? "--unshare-net" : "--unshare-ipc",
                  "--ro-bind",
                  "/",
                  "/",
                  "--dev",
                  "/dev",
                  "--proc",
                  "/proc",
                  "/bin/sh",
                  "-c",
                  ":")
              .redirectErrorStream(true)
              .start();
      CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(trial::destroyForcibly);
      output = new String(trial.getInputStream().readAllBytes(), UTF_8);
      if (trial.onExit().join().exitValue() == 0) return new Bubblewrap(found, "");
    } catch (IOException e) {
      output = e.toString();
    }
    return new Bubblewrap(
        null,
        "Bubblewrap is installed but does not work ("
            + Text.line(output, 200)
            + "; it needs user namespaces: on Ubuntu, give "
            + found
            + " an AppArmor profile with `userns,` or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`)");
  }
}
