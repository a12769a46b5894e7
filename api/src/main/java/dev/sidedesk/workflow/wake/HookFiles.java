package dev.sidedesk.workflow.wake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.client.Address;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The files through which the desk and packaging/plugin/hook.sh talk, so that a hook with nothing
 * to say starts no JVM.
 *
 * <p>{@code hosts/PID} has a host's instance and project, one a line, and is rewritten by each of
 * its hooks. {@code hosts/PID.bell} is a FIFO that its waiting hook reads. A file in a desk's
 * {@code unread} folder says that a comment is waiting.
 */
public record HookFiles(Address address) {
  private static final Logger LOG = LoggerFactory.getLogger(HookFiles.class);

  /** The system gives a process's start only to within about a second. */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(3);

  private Path hosts() {
    return Address.of(Map.of()).folder().resolve("hosts");
  }

  /** A file that is older than the process was an earlier one's with the same id. */
  boolean isRegistered(ProcessHandle process) {
    long written = hosts().resolve(Long.toString(process.pid())).toFile().lastModified();
    return written > 0
        && process
            .info()
            .startInstant()
            .filter(start -> start.minus(CLOCK_SLACK).toEpochMilli() > written)
            .isEmpty();
  }

  /**
   * The running hosts of this desk in a project, the last active first. It removes the files of
   * those that have ended.
   */
  public List<ProcessHandle> hostsIn(Path project) {
    List<ProcessHandle> found = new ArrayList<>();
    for (File file : requireNonNullElse(hosts().toFile().listFiles(), new File[0])) {
      String pid = file.getName().replaceFirst("\\..*", "");
      Optional<ProcessHandle> host =
          pid.matches("\\d{1,9}") ? ProcessHandle.of(Long.parseLong(pid)) : Optional.empty();
      try {
        if (host.isEmpty()) Files.deleteIfExists(file.toPath());
        else if (pid.equals(file.getName())
            && isRegistered(host.get())
            && Files.readString(file.toPath())
                .startsWith(address.instance() + "\n" + project + "\n")) found.add(host.get());
      } catch (IOException justEnded) {
        // It is no candidate.
      }
    }
    Map<ProcessHandle, Long> active =
        found.stream()
            .collect(
                Collectors.toMap(
                    host -> host,
                    host -> hosts().resolve("" + host.pid()).toFile().lastModified()));
    return found.stream()
        .sorted(Comparator.comparingLong(host -> -active.getOrDefault(host, 0L)))
        .toList();
  }

  /** Whether a hook of this host is waiting to wake it. */
  public boolean hasWaiter(ProcessHandle host) {
    try {
      return ProcessHandle.of(
              Long.parseLong(Files.readString(hosts().resolve(host.pid() + ".waiter")).strip()))
          .isPresent();
    } catch (IOException | NumberFormatException none) {
      return false;
    }
  }

  /** Has the host's waiting hook look at once. It looks every second anyway. */
  void ring(ProcessHandle host) {
    Path bell = hosts().resolve(host.pid() + ".bell");
    // Opened for reading too, so that it does not block when no hook waits.
    try (FileChannel fifo =
        FileChannel.open(bell, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      fifo.write(ByteBuffer.wrap(new byte[] {'\n'}));
    } catch (IOException noWaiter) {
      // Its next hook sees the flag.
    }
  }

  private Path flagFile(String ownerFolder, String host) {
    return address.folder().resolve("unread").resolve(ownerFolder + "." + host);
  }

  /**
   * Flags a comment for the host with this process id or, for an empty one, for any host in the
   * project.
   */
  void flag(String ownerFolder, String host, String project, boolean wakes) {
    Path file = flagFile(ownerFolder, host);
    String content =
        String.join(
            "\n",
            "" + ProcessHandle.current().pid(),
            address.instance(),
            host,
            wakes ? "wake" : "quiet",
            project,
            "");
    try {
      if (!Files.exists(file) || !Files.readString(file).equals(content))
        PrivateFiles.write(file, content.getBytes(UTF_8), false);
    } catch (IOException e) {
      LOG.warn("Hooks will not hear of a comment yet: {}", e.toString());
    }
  }

  void unflag(String ownerFolder, String host) {
    var _ = flagFile(ownerFolder, host).toFile().delete();
  }

  /**
   * Flags the unread comments of owners that this desk has not loaded, whose projects it knows by
   * their folders' names alone.
   */
  public void flagSaved(Home home) {
    for (File owner :
        requireNonNullElse(home.folder().resolve("owners").toFile().listFiles(), new File[0])) {
      try {
        JsonNode saved = Json.read(Files.readString(owner.toPath().resolve("comments.json")));
        if (saved
            .path("comments")
            .valueStream()
            .anyMatch(comment ->
                !comment.path("announced").asBoolean()
                    && comment.findValues("read").contains(BooleanNode.FALSE)))
          flag(owner.getName(), "", "", false);
      } catch (IOException | Failure none) {
        // A damaged file is reported when its owner loads.
      }
    }
  }
}
