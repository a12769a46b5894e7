package dev.sidedesk.base.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.client.Spawn;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The file lock that allows only one desk, or one keeper. It is held for life, and holds the pid.
 */
public final class ProcessLock implements Closeable {
  private final Path path;
  private volatile FileChannel file;
  private volatile @Nullable Object identity;

  private ProcessLock(Path path, FileChannel file) {
    this.path = path;
    this.file = file;
    identity = identity(path);
  }

  /** Takes the lock, trying for a while; null when another process has it. */
  public static @Nullable ProcessLock take(Path path, long patienceMillis) throws IOException {
    FileChannel file = PrivateFiles.open(path);
    for (long end = System.currentTimeMillis() + patienceMillis;
        file.tryLock() == null;
        Spawn.pause(10)) {
      if (System.currentTimeMillis() > end) {
        file.close();
        return null;
      }
    }
    file.truncate(0).write(ByteBuffer.wrap((ProcessHandle.current().pid() + "\n").getBytes(UTF_8)));
    return new ProcessLock(path, file);
  }

  /**
   * Takes a second lock in the home, which still names its holder when a cleaner has emptied the
   * socket's folder. Null if that cannot be had.
   */
  public static @Nullable ProcessLock takeInHome(Path path) {
    try {
      PrivateFiles.folder(requireNonNull(path.getParent()));
      return take(path, 150);
    } catch (IOException homeUnusable) {
      return null;
    }
  }

  /**
   * Whether the lock file is still the one that was locked, and has not been removed or replaced.
   */
  public boolean isIntact() {
    return Objects.equals(identity, identity(path));
  }

  /** Takes the lock anew if its file was removed. False if another process has done so. */
  public boolean renew() throws IOException {
    if (isIntact()) return true;
    if (!(take(path, 150) instanceof ProcessLock fresh)) return false;
    file.close();
    file = fresh.file;
    identity = fresh.identity;
    return true;
  }

  /** Waits up to 3 s for a live holder to recreate its lock file and socket after their removal. */
  public static void awaitRenewal(Path inHome, Path lock, Path socket) {
    Deadline.in(3)
        .poll(20, () -> (Files.exists(socket) && Spawn.isHeld(lock)) || !Spawn.isHeld(inHome));
  }

  /** The process that holds the lock. */
  public static Optional<ProcessHandle> holder(Path path) {
    try {
      return Spawn.isHeld(path)
          ? ProcessHandle.of(Long.parseLong(Files.readString(path).strip()))
          : Optional.empty();
    } catch (IOException | NumberFormatException e) {
      return Optional.empty();
    }
  }

  /**
   * A file's key (its inode), which differs for a later file at the same path; null if it is
   * absent.
   */
  public static @Nullable Object identity(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    } catch (IOException e) {
      return null;
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /**
   * The process whose id is in a file, unless it started after that was written and so only has the
   * same id.
   */
  public static Optional<ProcessHandle> named(Path path) {
    try {
      // The system gives a process's start only to within about a second.
      Instant latest = Files.getLastModifiedTime(path).toInstant().plusSeconds(2);
      return ProcessHandle.of(Long.parseLong(Files.readString(path).strip()))
          .filter(process -> process.info().startInstant().filter(latest::isAfter).isPresent());
    } catch (IOException | NumberFormatException e) {
      return Optional.empty();
    }
  }
}
