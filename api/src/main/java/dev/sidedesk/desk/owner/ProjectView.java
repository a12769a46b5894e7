package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * How the person keeps a project in the window: whether it stays listed with no tabs, whether it is
 * folded, its panes, and its branch.
 */
public final class ProjectView {
  /**
   * The panes: columns of tabs' ids, the current tab's, and where the dividers are between the
   * columns and within them.
   */
  public record Layout(
      List<List<String>> columns, String current, List<Double> widths, List<Double> heights) {
    static final Layout NONE = new Layout(List.of(), "", List.of(), List.of());
  }

  private final TabOwner project;
  private volatile Layout layout = Layout.NONE;
  private volatile boolean shown;
  private volatile Optional<Path> repository = Optional.empty();
  private final AtomicBoolean reading = new AtomicBoolean();
  private volatile boolean kept;
  private volatile boolean folded;
  private volatile String branch = "";

  ProjectView(TabOwner project) {
    this.project = project;
  }

  public boolean isKept() {
    return kept;
  }

  public void setKept(boolean now) {
    kept = now;
    project.save();
  }

  public boolean isFolded() {
    return folded;
  }

  public void setFolded(boolean now) {
    folded = now;
    project.save();
  }

  /** The branch as last read, or empty outside git. Asking has it read again in a moment. */
  public String branch() {
    if (!reading.getAndSet(true))
      Thread.startVirtualThread(() -> {
        Spawn.pause(200);
        reading.set(false);
        String before = branch;
        branch = readBranch(project.root());
        Optional<Path> earlier = repository;
        repository = readRepository(project.root());
        if (!branch.equals(before) || !repository.equals(earlier)) project.changed();
      });
    return branch;
  }

  private static String readBranch(Path root) {
    try {
      Path git = root.resolve(".git");
      // In a worktree it is a file that names the real folder.
      if (Files.isRegularFile(git))
        git = root.resolve(Files.readString(git).replaceFirst("^gitdir:", "").strip());
      String head = Files.readString(git.resolve("HEAD")).strip();
      return head.startsWith("ref:")
          ? Text.line(head.replaceFirst("^ref: *(refs/heads/)?", ""), 60)
          : head.substring(0, Math.min(7, head.length()));
    } catch (IOException | InvalidPathException noCheckout) {
      return "";
    }
  }

  /**
   * For a linked worktree, the folder of the repository that it belongs to. It is read with the
   * branch.
   */
  public Optional<Path> repository() {
    return repository;
  }

  private static Optional<Path> readRepository(Path root) {
    try {
      Path own =
          root.resolve(Files.readString(root.resolve(".git")).replaceFirst("^gitdir:", "").strip());
      Path common = own.resolve(Files.readString(own.resolve("commondir")).strip()).toRealPath();
      return Optional.ofNullable(common.endsWith(".git") ? common.getParent() : common);
    } catch (IOException | InvalidPathException noWorktree) {
      return Optional.empty();
    }
  }

  public Layout layout() {
    return layout;
  }

  public void setLayout(Layout now) {
    if (now.equals(layout)) return;
    layout = now;
    project.save();
  }

  /** Whether it is the project that the window showed last. */
  public boolean isShown() {
    return shown;
  }

  public void setShown(boolean now) {
    if (now == shown) return;
    shown = now;
    project.save();
  }

  void save(ObjectNode json) {
    json.put("kept", kept).put("folded", folded).put("shown", shown);
    Layout now = layout;
    if (now.columns().isEmpty()) return;
    ObjectNode panes = json.putObject("layout").put("current", now.current());
    ArrayNode columns = panes.putArray("columns");
    now.columns().forEach(column -> columns.add(Json.array(column)));
    now.widths().forEach(panes.putArray("widths")::add);
    now.heights().forEach(panes.putArray("heights")::add);
  }

  void restore(JsonNode json) {
    kept = json.path("kept").asBoolean();
    folded = json.path("folded").asBoolean();
    shown = json.path("shown").asBoolean();
    JsonNode panes = json.path("layout");
    layout =
        new Layout(
            panes.path("columns").valueStream().map(Json::texts).toList(),
            panes.path("current").asText(),
            panes.path("widths").valueStream().map(JsonNode::asDouble).toList(),
            panes.path("heights").valueStream().map(JsonNode::asDouble).toList());
  }
}
