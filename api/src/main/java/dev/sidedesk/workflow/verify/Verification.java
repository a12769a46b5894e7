package dev.sidedesk.workflow.verify;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.page.edit.ProjectTree;
import dev.sidedesk.tab.TabOwner;
import java.util.List;
import java.util.Optional;

/**
 * What one {@code verify} found. The last is kept for the window.
 *
 * @param verdict passed, incomplete or failed
 * @param time when it began, in the system's milliseconds
 * @param next what to do about it
 * @param base the commit that the changes were taken against, or empty
 * @param proof the folder that a proof was written to, or empty
 * @param notes what could not be checked
 */
public record Verification(
    String verdict,
    long time,
    String next,
    String base,
    String proof,
    List<EditState> edits,
    List<FlowResult> flows,
    List<PageChange> pages,
    List<Unrun> unrun,
    List<Ran> ran,
    List<String> unmeasured,
    List<String> notes) {
  /** How {@code next} starts where the build is broken. The compiler's message follows. */
  public static final String FIX_THE_BUILD = "Fix the build, and verify again.";

  public record EditState(String path, String state) {}

  /**
   * {@code state} is passed, failed, skipped (it expects nothing) or unrun (it lacks a server or a
   * secret, or the like).
   */
  public record FlowResult(String name, String state, String text) {
    boolean hasChecked() {
      return state.matches("passed|failed");
    }
  }

  public record Unrun(String path, List<Integer> lines) {}

  /** Changed lines that first ran in one step. */
  public record Ran(String path, List<Integer> lines, String step, String tab, long time) {}

  /** The regions in which a page's picture at a size differs. */
  public record Picture(String size, List<Box> regions) {}

  /**
   * One page, with only what is new in it.
   *
   * @param key what names its pictures among the {@code Baselines}
   * @param compared whether it had an earlier picture
   * @param doubts errors of which it is not known whether they are new
   */
  public record PageChange(
      String url,
      String key,
      boolean compared,
      boolean changed,
      List<String> errors,
      List<String> faults,
      List<String> added,
      List<String> removed,
      List<String> doubts,
      List<Picture> pictures) {
    public boolean isBroken() {
      return !errors.isEmpty() || !faults.isEmpty();
    }
  }

  private static StateFile fileOf(TabOwner owner) {
    return new StateFile(
        owner.folder().resolve("verify/last.json"), StoredFormat.VERIFICATION, owner::notice);
  }

  public static Optional<Verification> lastOf(TabOwner owner) {
    return Optional.of(fileOf(owner).read())
        .filter(json -> json.has("verdict"))
        .map(json -> Records.read(json, Verification.class, "the last verification"));
  }

  void keep(TabOwner owner) {
    ObjectNode json = Records.write(this);
    fileOf(owner)
        .save(
            (ObjectNode)
                Json.mapValues(
                    json,
                    text ->
                        text.matches("\\p{XDigit}{24,64}")
                            ? text
                            : owner.fileFilter().apply(text)));
    owner.changed();
  }

  /** The same with its pages accepted as they are. */
  Verification withoutPages() {
    return new Verification(
        verdict, time, next, base, proof, edits, flows, List.of(), unrun, ran, unmeasured, notes);
  }

  /** Whether the project has been edited since. It may wait. */
  public boolean isStale(ProjectTree tree) {
    return tree.editedSince(time).stream()
        .anyMatch(file -> proof.isEmpty() || !file.startsWith(proof));
  }
}
