package dev.sidedesk.workflow.verify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.page.ProjectPages;
import dev.sidedesk.tab.TabOwner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What has changed in a project since the person last marked it as reviewed.
 *
 * @param stale whether a file has been edited since the last verification
 * @param problem why the changes cannot be listed, or empty
 */
public record Review(Optional<Verification> last, boolean stale, List<File> files, String problem) {

  /** What is known of an added line. One that is no code, or is not added, is {@code PLAIN}. */
  public enum State {
    RAN,
    UNRUN,
    UNMEASURED,
    PLAIN
  }

  /** {@code step} is the one that first ran it. */
  public record Line(Changes.Line line, State state, Optional<Verification.Ran> step) {}

  public record File(String name, List<Line> lines) {
    public long count(State state) {
      return lines.stream().filter(line -> line.state() == state).count();
    }
  }

  private static StateFile fileOf(TabOwner owner) {
    return new StateFile(
        owner.folder().resolve("verify/reviewed.json"), StoredFormat.REVIEWED, owner::notice);
  }

  /** Notes that the person has seen all that there was at a moment. */
  static void mark(TabOwner owner, long time) {
    fileOf(owner)
        .save(
            Json.object()
                .put("time", time)
                .put(
                    "commit",
                    Git.tracks(owner.root()) ? Changes.of(owner.root(), "HEAD").commit() : ""));
  }

  /** It asks git, and so waits. */
  public static Review of(ProjectPages project) {
    TabOwner owner = project.owner();
    JsonNode reviewed = fileOf(owner).read();
    long since = reviewed.path("time").asLong();
    Optional<Verification> last = Verification.lastOf(owner);
    try {
      boolean stale = last.filter(result -> result.isStale(project.tree())).isPresent();
      return Git.tracks(owner.root())
          ? new Review(
              last, stale, filesOf(owner.root(), reviewed.path("commit").asText(), since, last), "")
          : new Review(
              last,
              stale,
              List.of(),
              "This folder is no git checkout, so its changes are not known.");
    } catch (Failure unreadable) {
      return new Review(last, true, List.of(), unreadable.getMessage());
    }
  }

  private static List<File> filesOf(
      Path root, String reviewedCommit, long since, Optional<Verification> last) {
    String base =
        Stream.of(reviewedCommit, last.map(Verification::base).orElse(""))
            .filter(commit -> Changes.comesFrom(root, commit))
            .findFirst()
            .orElse("HEAD");
    Optional<String> proof = last.map(Verification::proof).filter(folder -> !folder.isEmpty());
    return Changes.of(root, base).files().stream()
        .filter(file ->
            (!Files.exists(file.path()) || file.path().toFile().lastModified() > since)
                && proof.filter(file.path()::startsWith).isEmpty())
        .map(file ->
            marked(
                file, last.filter(result -> file.path().toFile().lastModified() < result.time())))
        .toList();
  }

  /** {@code result} is a verification that saw this version of the file. */
  private static File marked(Changes.ChangedFile file, Optional<Verification> result) {
    Map<Integer, Verification.Ran> ran = new HashMap<>();
    result.stream()
        .flatMap(each -> each.ran().stream())
        .filter(step -> step.path().equals(file.name()))
        .forEach(step -> step.lines().forEach(line -> ran.put(line, step)));
    Set<Integer> unrun =
        result.stream()
            .flatMap(each -> each.unrun().stream())
            .filter(each -> each.path().equals(file.name()))
            .flatMap(each -> each.lines().stream())
            .collect(Collectors.toSet());
    boolean unmeasured =
        ChangedLines.isCode(file.name())
            && ran.isEmpty()
            && unrun.isEmpty()
            && result
                .filter(each ->
                    each.edits().stream().anyMatch(edit -> edit.path().equals(file.name()))
                        && !each.ran().isEmpty()
                        && !each.unmeasured().contains(file.name()))
                .isEmpty();
    return new File(
        file.name(),
        file.lines().stream()
            .map(line -> {
              State state =
                  line.mark() != Changes.Mark.ADDED || line.text().isBlank()
                      ? State.PLAIN
                      : ran.containsKey(line.number())
                          ? State.RAN
                          : unrun.contains(line.number())
                              ? State.UNRUN
                              : unmeasured ? State.UNMEASURED : State.PLAIN;
              return new Line(
                  line,
                  state,
                  Optional.ofNullable(ran.get(line.number())).filter(_ -> state == State.RAN));
            })
            .toList());
  }
}
