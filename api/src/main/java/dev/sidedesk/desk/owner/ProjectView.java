package dev.sidedesk.desk.owner;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * How the person keeps a project in the window: whether it stays listed with no tabs, whether it is
 * folded, and its branch.
 */
public final class ProjectView {
  private final TabOwner project;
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
        if (!branch.equals(before)) project.changed();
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

  void save(ObjectNode json) {
    json.put("kept", kept).put("folded", folded);
  }

  void restore(JsonNode json) {
    kept = json.path("kept").asBoolean();
    folded = json.path("folded").asBoolean();
  }
}
