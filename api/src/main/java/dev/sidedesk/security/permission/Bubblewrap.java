package dev.sidedesk.security.permission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.client.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether bubblewrap works here. It may be installed and yet be denied its namespaces.
 *
 * @param program null where it cannot be used
 * @param nsenter what joins programs to the relay's namespace; null where that was not asked for,
 *     or cannot be done
 * @param problem what cannot be used, with the remedy; else empty
 */
public record Bubblewrap(@Nullable Path program, @Nullable Path nsenter, String problem) {
  /** Tests what a network mode needs, by running a no-op shell with it. */
  public static Bubblewrap probe(Map<String, String> env, Reach.Mode network) {
    if (Address.MAC
        || !(Programs.find("bwrap", env, Path.of("/")).orElse(null) instanceof Path found))
      return new Bubblewrap(
          null, null, "Bubblewrap is missing (Linux: sudo apt-get install bubblewrap)");
    if (errorOf(
            List.of(
                found.toString(),
                "--unshare-pid",
                network == Reach.Mode.NONE ? "--unshare-net" : "--unshare-ipc",
                "--ro-bind",
                "/",
                "/",
                "--dev",
                "/dev",
                "--proc",
                "/proc"))
        instanceof String error)
      return new Bubblewrap(null, null, denied("does not work", found, error));
    if (!network.isRelayed()) return new Bubblewrap(found, null, "");
    if (!(Programs.find("nsenter", env, Path.of("/")).orElse(null) instanceof Path nsenter))
      return new Bubblewrap(found, null, "nsenter is missing (sudo apt-get install util-linux)");
    List<String> joining =
        new ArrayList<>(
            Address.UID == 0
                ? List.of(found.toString(), "--dev-bind", "/", "/")
                : withCapabilities(found));
    joining.addAll(List.of("--unshare-net", nsenter.toString(), "--net=/proc/self/ns/net"));
    return errorOf(joining) instanceof String error
        ? new Bubblewrap(
            found, null, denied("cannot make a network for programs to share", found, error))
        : new Bubblewrap(found, nsenter, "");
  }

  /**
   * The start of a command line that lets the rest of it make a network namespace, and listen on
   * low ports there. Root needs none.
   */
  static List<String> withCapabilities(Path program) {
    return Address.UID == 0
        ? List.of()
        : List.of(
            program.toString(),
            "--unshare-user",
            "--dev-bind",
            "/",
            "/",
            "--cap-add",
            "CAP_SYS_ADMIN",
            "--cap-add",
            "CAP_NET_ADMIN",
            "--cap-add",
            "CAP_NET_BIND_SERVICE");
  }

  /** What a wrapper printed when it failed to run a shell; null if it ran one. */
  private static @Nullable String errorOf(List<String> wrapper) {
    try {
      Process trial =
          new ProcessBuilder(
                  Stream.concat(wrapper.stream(), Stream.of("/bin/sh", "-c", ":")).toList())
              .redirectErrorStream(true)
              .start();
      CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS).execute(trial::destroyForcibly);
      String output = new String(trial.getInputStream().readAllBytes(), UTF_8);
      return trial.onExit().join().exitValue() == 0 ? null : output;
    } catch (IOException e) {
      return e.toString();
    }
  }

  private static String denied(String what, Path program, String error) {
    return "Bubblewrap is installed but "
        + what
        + " ("
        + Text.line(error, 200)
        + "; it needs user namespaces: on Ubuntu, give "
        + program
        + " an AppArmor profile with `userns,` or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`)";
  }
}
