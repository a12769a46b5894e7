package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * How far the person lets agents go in one project and in each of its tabs. It holds through {@code
 * serve stop}, and what cannot be read counts as paused.
 */
public final class ControlSettings {

  private final StateFile file;
  private final Map<String, Control> tabs = new ConcurrentHashMap<>();
  private volatile Control project = Control.OPEN;

  ControlSettings(Path path, Consumer<String> trouble) {
    file = new StateFile(path, StoredFormat.CONTROL, trouble);
    if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) return;
    JsonNode saved = file.read();
    project = parse(saved.path("project"));
    saved
        .path("tabs")
        .properties()
        .forEach(entry -> tabs.put(entry.getKey(), parse(entry.getValue())));
    if (!saved.isEmpty()) return;
    file.save(content());
    trouble.accept(
        "What the person allowed in this project is lost with that file, so it is paused until they resume it.");
  }

  private static Control parse(JsonNode saved) {
    return Stream.of(Control.values())
        .filter(each -> each.name().equals(saved.asText()))
        .findFirst()
        .orElse(Control.PAUSED);
  }

  Control project() {
    return project;
  }

  Control of(String tab) {
    return tabs.getOrDefault(tab, Control.OPEN);
  }

  /** Takes effect at once, and then throws if it will not outlive a restart. */
  void set(Control control) {
    project = control;
    save();
  }

  void set(String tab, Control control) {

    if (control == Control.OPEN) tabs.remove(tab);
    else tabs.put(tab, control);
    save();
  }

  /** Throws if the person does not allow such a call on these tabs now. */
  public void allow(List<String> ids, boolean onlyLooks) {
    project.allow("this project", onlyLooks);
    ids.forEach(id -> of(id).allow(id, onlyLooks));
  }

  /**
   * Lifts the control of a tab that is gone. Left in the file, it would at worst hold a later tab.
   */
  synchronized void forget(String tab) {
    if (tabs.remove(tab) != null) file.save(content());
  }

  private synchronized void save() {
    try {
      file.write(content());
    } catch (IOException e) {
      file.save(content());
      throw new Failure(
          ErrorCode.NOT_SAVED,
          "This holds now, but could not be saved ("
              + e
              + "), so a restart of the desk would undo it. Free some space or fix that folder; it is then saved.");
    }
  }

  private ObjectNode content() {
    ObjectNode content = Json.object().put("project", project.name());
    tabs.forEach((id, control) -> content.withObjectProperty("tabs").put(id, control.name()));
    return content;
  }
}
