package dev.sidedesk.app.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A host's configuration file, which is replaced in one step or not at all. */
final class ConfigFile {
  private final Path named;
  private final Path file;
  private final boolean exists;
  private final String before;
  private final String after;

  /** Works out the change, and throws if it could not be made safely. Nothing is written yet. */
  ConfigFile(Path named, UnaryOperator<String> change) throws IOException {
    this.named = named;
    exists = Files.exists(named);
    if (!exists && Files.isSymbolicLink(named))
      throw refusal("It is a link to " + Files.readSymbolicLink(named) + ", which does not exist.");
    file = exists ? named.toRealPath() : named;
    try {
      before = exists ? Files.readString(file) : "";
      after = change.apply(before);
    } catch (CharacterCodingException e) {
      throw refusal("It is not saved as UTF-8.");
    } catch (IOException e) {
      throw refusal("It cannot be read (" + e + ").");
    } catch (Failure unusable) {
      throw refusal(unusable.getMessage());
    }
    if (changes()
        && exists
        && !(Files.isWritable(file)
            && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OWNER_WRITE)))
      throw refusal("It is read-only.");
  }

  private Failure refusal(String why) {
    return new Failure(
        ErrorCode.BAD_CONFIG, named + " was left as it is. " + why + " Fix it and run this again.");
  }

  private boolean changes() {
    return !after.equals(before);
  }

  /** Writes the change, and returns it in lines for the user. */
  List<String> write(boolean withBackup) throws IOException {
    if (!changes()) return List.of();
    if (exists && !Files.readString(file).equals(before))
      throw refusal("Another program has just changed it.");
    List<String> report =
        new ArrayList<>(List.of((exists ? "Changed " : "Created ") + named + ":"));
    DiffUtils.diff(before.lines().toList(), after.lines().toList())
        .getDeltas()
        .forEach(delta -> {
          delta.getSource().getLines().forEach(line -> report.add("  - " + Text.cut(line, 400)));
          delta.getTarget().getLines().forEach(line -> report.add("  + " + Text.cut(line, 400)));
        });
    Set<PosixFilePermission> mode =
        exists ? Files.getPosixFilePermissions(file) : PrivateFiles.MODE;
    if (exists && withBackup) {
      Path backup = named.resolveSibling(named.getFileName() + ".before-sidedesk");
      PrivateFiles.write(backup, before.getBytes(UTF_8), true);
      report.add("Its earlier content is in " + backup + ".");
    }
    PrivateFiles.write(file, after.getBytes(UTF_8), true);
    Files.setPosixFilePermissions(file, mode);
    return report;
  }
}
