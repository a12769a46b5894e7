package dev.sidedesk.desk.owner;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The folders that the person opened, newest first. */
public final class RecentProjects {

  private static final int KEPT = 12;

  private final StateFile file;
  private volatile List<Path> folders;

  RecentProjects(Home home, Consumer<String> trouble) {
    file = new StateFile(home.folder().resolve("recent.json"), StoredFormat.RECENT, trouble);
    folders = Json.texts(file.read().path("folders")).stream().map(Path::of).toList();
  }

  public List<Path> folders() {
    return folders;
  }

  synchronized void add(Path folder) {
    folders =
        Stream.concat(Stream.of(folder), folders.stream().filter(Files::isDirectory))
            .distinct()
            .limit(KEPT)
            .toList();
    file.save(
        Json.object().set("folders", Json.array(folders.stream().map(Path::toString).toList())));
  }
}
