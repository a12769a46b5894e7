package dev.sidedesk.app.launch;

import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Puts the command on the user's PATH, which a dmg cannot do as it is installed. */
public final class CommandLink {
  private CommandLink() {}

  /**
   * Links it into ~/.local/bin unless PATH has one, and returns the variables with that folder on
   * PATH.
   */
  public static Map<String, String> ensure(Map<String, String> env, Path command) {
    // A mounted dmg, and the copy that Gatekeeper runs of a download, soon go away.
    if (Programs.exists("sidedesk", env)
        || command.toString().matches("/Volumes/.*|.*/AppTranslocation/.*")) return env;
    Path folder = Home.user(env).resolve(".local/bin");
    Path link = folder.resolve("sidedesk");
    try {
      if (!Files.exists(link)) {
        Files.createDirectories(folder);
        // It may lead to an application that has been moved.
        Files.deleteIfExists(link);
        Files.createSymbolicLink(link, command);
      }
    } catch (IOException e) {
      System.err.println("sidedesk: could not link " + link + ": " + e);
    }
    Map<String, String> changed = new HashMap<>(env);
    changed.merge("PATH", folder.toString(), (path, added) -> path + ":" + added);
    return changed;
  }
}
