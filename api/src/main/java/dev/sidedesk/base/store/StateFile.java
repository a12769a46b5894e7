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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
  private final StoredFormat format;
  private final Consumer<String> onProblem;
  private boolean unmovable;
  private boolean failing;

  /** What {@link #save} could not write, and tries again until it can. */
  private @Nullable ObjectNode unsaved;

  /** {@code onProblem} is told, in a sentence, what goes wrong with the file. */
  public StateFile(Path file, StoredFormat format, Consumer<String> onProblem) {
    this.file = file;
    this.format = format;
    this.onProblem = onProblem;
  }

  /**
   * The content, which fits the format's shape. Of a damaged file it is the sound part, and for one
   * that is absent or has none, an empty object.
   */
  public synchronized ObjectNode read() {
    if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) return Json.object();
    try {
      JsonNode json = Json.read(Files.readString(file));
      if (!format.isVersionOf(json)) {
        setAside("is not of format version " + format.version());
        return Json.object();
      }
      List<String> damaged = new ArrayList<>();
      if (!(format.shape().sound(json, "", damaged) instanceof ObjectNode content)) {
        setAside("is damaged at " + damaged.getFirst());
        return Json.object();
      }
      if (!damaged.isEmpty()) {
        if (setAside(
            "is damaged at "
                + damaged.getFirst()
                + ", so a copy of its sound parts takes its place")) save(content.deepCopy());
      } else if (!Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE)
          && setAside("is not writable, so a copy takes its place")) save(content.deepCopy());
      return content;
    } catch (IOException | Failure e) {
      setAside("is damaged or cannot be read");
      return Json.object();
    }
  }

  /** The content if all of it is sound. A damaged file is left as it is, and nobody is told. */
  public Optional<ObjectNode> peek() {
    try {
      return Optional.of(Json.read(Files.readString(file)))
          .filter(format::fits)
          .map(ObjectNode.class::cast);
    } catch (IOException | Failure unusable) {
      return Optional.empty();
    }
  }

  /**
   * Moves the file to a name beside it, and says so. {@code why} follows the file's name in that
   * sentence. False if it could not be moved.
   */
  public synchronized boolean setAside(String why) {
    unmovable = !setAside(file, why, this::report);
    return !unmovable;
  }

  /** The same for a file that is not JSON. */
  public static boolean setAside(Path file, String why, Consumer<String> onProblem) {
    Path aside = file;
    for (long time = System.currentTimeMillis(); aside.equals(file) || Files.exists(aside); time++)
      aside = file.resolveSibling(file.getFileName() + ".aside-" + time);
    try {
      Files.move(file, aside);
      onProblem.accept(file + " " + why + ". It was set aside as " + aside.getFileName() + ".");
      return true;
    } catch (IOException e) {
      onProblem.accept(
          file
              + " "
              + why
              + ", and could not be set aside. It is left alone, and changes are not saved until it is fixed or removed.");
      return false;
    }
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
        Json.write(Json.object().put("version", format.version()).setAll(content)).getBytes(UTF_8),
        durable);
    unsaved = null;
  }

  private void report(String sentence) {
    LOG.warn(sentence);
    onProblem.accept(sentence);
  }
}
