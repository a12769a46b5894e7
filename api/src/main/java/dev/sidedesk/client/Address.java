package dev.sidedesk.client;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/**
 * Where one desk's lock and sockets lie: a private folder that no variable but the instance's name
 * can move.
 *
 * @param instance the value of {@code SIDEDESK_INSTANCE}, empty for the person's own desk
 */
public record Address(String instance, Path folder) {
  public static final long UID = new UnixSystem().getUid();
  public static final boolean MAC = System.getProperty("os.name", "").startsWith("Mac");

  public static Address of(Map<String, String> env) {
    String instance = env.getOrDefault("SIDEDESK_INSTANCE", "");
    return new Address(
        instance, instance.isEmpty() ? userFolder() : userFolder().resolve(shortName(instance)));
  }

  private static Path userFolder() {
    // On macOS the JDK takes this from confstr, not from TMPDIR.
    return Path.of(MAC ? System.getProperty("java.io.tmpdir") : "/tmp", "sidedesk-" + UID);
  }

  /** A folder name that keeps the socket's path within the kernel's hundred bytes. */
  private static String shortName(String instance) {
    StringBuilder name = new StringBuilder("i-");
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < instance.length(); i++) {
      char c = instance.charAt(i);
      if (c < 128 && (Character.isLetterOrDigit(c) || c == '-') && name.length() < 12)
        name.append(c);
      hash = (hash ^ c) * 0x100000001b3L;
    }
    return name.append('-').append(Long.toString(hash >>> 13, 36)).toString();
  }

  public Path socket() {
    return folder.resolve("desk.sock");
  }

  public Path lock() {
    return folder.resolve("desk.lock");
  }

  /** Holds the process id of the desk that the last one started to take its place. */
  public Path successor() {
    return folder.resolve("successor");
  }

  public Path keeperSocket() {
    return folder.resolve("keeper.sock");
  }

  public Path keeperLock() {
    return folder.resolve("keeper.lock");
  }

  /** What a starting desk or keeper printed before it had a log. */
  public Path startLog() {
    return folder.resolve("start.log");
  }

  /** Makes the folder if needed, and checks that it is this user's alone. */
  public void prepare() throws IOException {
    for (Path each : List.of(userFolder(), folder)) {
      try {
        Files.createDirectory(
            each,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } catch (FileAlreadyExistsException e) {
        verify(each);
      }
    }
  }

  /** Refuses a folder that another user could have put a socket in. */
  public void verify() throws IOException {
    verify(userFolder());
  }

  private static void verify(Path folder) throws IOException {
    Map<String, Object> found =
        Files.readAttributes(folder, "unix:uid,mode", LinkOption.NOFOLLOW_LINKS);
    int mode = (Integer) found.getOrDefault("mode", 0);
    if ((mode & 0170000) != 0040000 || (Integer) found.getOrDefault("uid", -1) != (int) UID) {
      throw new Unreachable(
          "unsafe_folder",
          folder
              + " is not a folder of your own, so no desk there is trusted. Remove it and try again.");
    }
    if ((mode & 0077) != 0)
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
  }
}
