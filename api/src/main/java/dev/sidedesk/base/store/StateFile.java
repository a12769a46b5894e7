package dev.sidedesk.base.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.client.Spawn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One versioned JSON file. One that cannot be read or written is reported and set aside, never
 * overwritten.
 */
public final class StateFile {
  private static final Logger LOG = LoggerFactory.getLogger(StateFile.class);

  private final Path file;
  private final int version;
  private final Consumer<String> onProblem;
  private boolean unmovable;
  private boolean failing;

  /** What {@link #save} could not write, and tries again until it can. */
  private @Nullable ObjectNode unsaved;

  /** {@code onProblem} is told, in a sentence, what goes wrong with the file. */
  public StateFile(Path file, int version, Consumer<String> onProblem) {
    this.file = file;
    this.version = version;
    this.onProblem = onProblem;
  }

  /** The content, or an empty object if the file is absent or was set aside. */
  public synchronized JsonNode read() {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) return Json.object();
    try {
      JsonNode content = Json.read(Files.readString(file));
      if (content.path("version").asInt() != version) {
        setAside("is not of format version " + version);
      } else {
        if (!Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE)
            && setAside("is not writable, so a copy takes its place")) {
          PrivateFiles.write(file, Json.write(content).getBytes(UTF_8), true);
        }
        return content;
      }
    } catch (IOException | Failure e) {
      setAside("is damaged or cannot be read");
    }
    return Json.object();
  }

  private boolean setAside(String why) {
    Path aside = file.resolveSibling(file.getFileName() + ".aside-" + System.currentTimeMillis());
    try {
      Files.move(file, aside);
      report(file + " " + why + ". It was set aside as " + aside.getFileName() + ".");
    } catch (IOException e) {
      unmovable = true;
      report(
          file
              + " "
              + why
              + ", and could not be set aside. It is left alone, and changes are not saved until it is fixed or removed.");
    }
    return !unmovable;
  }

  /** Writes the content through to the disk, or throws. */
  public synchronized void write(ObjectNode content) throws IOException {
    put(content, true);
  }

  /**
   * Writes the content. A failure is reported once; the desk carries on from memory, and writes it
   * when it can.
   */
  public synchronized void save(ObjectNode content) {
    try {
      put(content, false);
    } catch (IOException e) {
      if (!failing && !unmovable)
        report(
            file
                + " could not be written ("
                + e
                + "). That is tried again, and until it works changes will not outlive a restart.");
      if (!failing) Thread.startVirtualThread(this::retryUntilSaved);
      failing = true;
      unsaved = content;
    }
  }

  private void retryUntilSaved() {
    while (true) {
      Spawn.pause(1000);
      synchronized (this) {
        if (unsaved != null) save(unsaved);
        failing = unsaved != null;
        if (!failing) return;
      }
    }
  }

  private void put(ObjectNode content, boolean durable) throws IOException {
    if (unmovable && Files.exists(file, LinkOption.NOFOLLOW_LINKS))
      throw new IOException(file + " is damaged; fix or remove it");
    unmovable = false;
    PrivateFiles.write(
        file,
        Json.write(Json.object().put("version", version).setAll(content)).getBytes(UTF_8),
        durable);
    unsaved = null;
  }

  private void report(String sentence) {
    LOG.warn(sentence);
    onProblem.accept(sentence);
  }
}
