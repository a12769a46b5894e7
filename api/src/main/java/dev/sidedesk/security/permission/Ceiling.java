package dev.sidedesk.security.permission;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a permissions file allows. A null list restricts nothing; an empty one allows nothing.
 *
 * @param bestEffort whether programs run unconfined where bubblewrap is missing
 */
public record Ceiling(
    Reach network,
    @Nullable List<Mount> mounts,
    @Nullable List<String> programs,
    boolean bestEffort) {
  public static final String VARIABLE = "SIDEDESK_PERMISSIONS";
  public static final Ceiling NONE = new Ceiling(Reach.OPEN, null, null, false);

  /** A file or folder, by its real path. */
  public record Mount(Path path, boolean writable) {}

  /** Whether anything is restricted. */
  public boolean restricts() {
    return network.mode() != Reach.Mode.OPEN || mounts != null || programs != null;
  }

  /** Whether enforcing this ceiling on programs needs bubblewrap. */
  public boolean confines() {
    return network.mode() != Reach.Mode.OPEN || mounts != null;
  }

  /**
   * Whether containers may start. Docker and Podman enforce no ceiling, so any limit on programs
   * forbids them; only a limit on hosts yields to {@code bestEffort}.
   */
  public boolean allowsContainers() {
    return mounts == null
        && programs == null
        && (network.mode() == Reach.Mode.OPEN || (bestEffort && network.mode().isRelayed()));
  }

  /** Whether a path, its links followed, lies within the mounts. */
  public boolean shows(Path path) {
    return mounts == null || mountOf(real(path)).isPresent();
  }

  /** The innermost mount that contains a real path, whose mode applies. */
  Optional<Mount> mountOf(Path path) {
    return requireNonNullElse(mounts, List.<Mount>of()).stream()
        .filter(mount -> path.startsWith(mount.path()))
        .max(Comparator.comparingInt(mount -> mount.path().getNameCount()));
  }

  public void checkShown(Path path) {
    if (!shows(path))
      throw denied(
          path + " lies outside the mounts of the permissions file (" + listedMounts() + ").");
  }

  public void checkWritable(Path path) {
    if (mounts != null && (access(real(path)) < 2 || Files.isSymbolicLink(path)))
      throw denied(
          path + " lies in no writable mount of the permissions file (" + listedMounts() + ").");
  }

  public void checkHost(String host, int port) {
    if (!network.allows(host, port))
      throw new Failure(
          ErrorCode.NOT_PERMITTED, "Nothing was done: " + network.refusal(host, port));
  }

  public static Failure denied(String why) {
    return new Failure(ErrorCode.NOT_PERMITTED, why + " Only the person can change that.");
  }

  /** A path with its links followed, as far as it exists. */
  public static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      Path parent = path.getParent();
      return parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
    }
  }

  /** Whether this allows nothing that the other forbids. */
  public boolean isWithin(Ceiling other) {
    return network.isWithin(other.network)
        && (!bestEffort || other.bestEffort || !other.confines())
        && (other.programs == null || (programs != null && other.programs.containsAll(programs)))
        && (other.mounts == null
            || (mounts != null
                && Stream.concat(mounts.stream(), other.mounts.stream())
                    .allMatch(mount -> access(mount.path()) <= other.access(mount.path()))));
  }

  private int access(Path path) {
    return mountOf(path).map(mount -> mount.writable() ? 2 : 1).orElse(0);
  }

  /** The ceiling as a permissions file that means the same from anywhere. */
  public ObjectNode json() {
    ObjectNode json = Json.object();
    json.putObject("network")
        .put("mode", Reach.wire(network.mode()))
        .set("hosts", Json.array(network.hosts()));
    if (mounts != null) {
      ArrayNode list = json.putArray("mounts");
      mounts.forEach(mount ->
          list.addObject()
              .put("path", mount.path().toString())
              .put("mode", mount.writable() ? "rw" : "ro"));
    }
    if (programs != null) json.set("programs", Json.array(programs));
    return json.put("best_effort", bestEffort);
  }

  private String listedMounts() {
    return mounts == null
        ? "any"
        : mounts.isEmpty()
            ? "none"
            : mounts.stream()
                .map(mount -> mount.path() + (mount.writable() ? " rw" : " ro"))
                .collect(Collectors.joining(", "));
  }

  @Override
  public String toString() {
    if (!restricts()) return "none";

    return "network "
        + network
        + "; mounts "
        + listedMounts()
        + "; programs "
        + (programs == null ? "any" : programs.isEmpty() ? "none" : String.join(", ", programs))
        + (bestEffort ? "; best effort" : "");
  }
}
