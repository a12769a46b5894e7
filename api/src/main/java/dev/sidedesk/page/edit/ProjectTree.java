package dev.sidedesk.page.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * The files of an owner's project as git sees them, and their earlier versions. Those are kept in
 * memory alone, since they may hold credentials.
 */
public final class ProjectTree {
  private static final int MOST_FILES = 100_000;
  private static final int MOST_FILE_BYTES = 256 << 10;
  private static final int MOST_BYTES = 4 << 20;
  private static final int MOST_UNCOMMITTED = 2000;
  private static final int VERSIONS_KEPT = 3;

  /**
   * These only narrow the files that git does not track. Settings count also where they are
   * ignored.
   */
  private static final List<String> UNTRACKED =
      List.of(
          "-x",
          ".*/",
          "-x",
          "node_modules",
          "-x",
          "__pycache__",
          "-x",
          "*.log",
          "-x",
          "*~",
          "-x",
          "*.sw?",
          "-x",
          "!.env",
          "-x",
          "!.env.*",
          "-x",
          ".env/");

  /** Outside git, nothing else says that these hold output. */
  private static final List<String> OUTPUT =
      List.of("dist", "build", "out", "target", "coverage", "vendor", "venv", "tmp");

  /** {@code time} is when the file got this text. */
  private record Version(String text, long time, boolean broken) {}

  private final TabOwner owner;
  private final Sandbox sandbox;
  private final Map<Path, List<Version>> versions = new HashMap<>();
  private final Map<Path, Long> deleted = new HashMap<>();
  private volatile Map<Path, Long> listed = Map.of();
  private final AtomicBoolean asked = new AtomicBoolean();
  private long bytes;
  private List<Path> uncommitted = List.of();
  private List<Path> alsoMeasured = List.of();
  private long uncommittedTime;

  public ProjectTree(TabOwner owner, Sandbox sandbox) {
    this.owner = owner;
    this.sandbox = sandbox;
  }

  /**
   * Remembers the files as they are now, without waiting. A page from the project's server has just
   * loaded.
   */
  public void rememberSoon() {
    if (!asked.getAndSet(true)) scanSoon();
  }

  void scanSoon() {
    Thread.startVirtualThread(() -> {
      try {
        scan();
      } catch (Failure unreadable) {
        // The call that needs the list meets this again, and says so.
      }
    });
  }

  /** When each file last changed or was deleted, in the system's milliseconds. */
  public synchronized Map<Path, Long> scan() {
    Map<Path, Long> now = new HashMap<>();
    for (Path file : names()) {
      try {
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
          now.put(file, EditedFile.changedAt(file));
        else if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) noteDeleted(file);
      } catch (IOException justDeleted) {
        noteDeleted(file);
      }
    }
    listed.keySet().stream()
        .filter(file -> !now.containsKey(file) && !Files.exists(file))
        .forEach(this::noteDeleted);
    deleted.keySet().removeAll(now.keySet());
    // A later version is remembered when an edit is awaited, so that the one before it is still
    // known then.
    if (listed.isEmpty())
      for (Path file :
          now.keySet().stream().sorted(Comparator.comparing(now::get).reversed()).toList())
        if (bytes < MOST_BYTES
            && !versions.containsKey(file)
            && file.toFile().length() < MOST_FILE_BYTES)
          SourceText.read(file)
              .ifPresent(text -> remember(file, text, now.getOrDefault(file, 0L), false));
    listed = Map.copyOf(now);
    now.putAll(deleted);
    return now;
  }

  private void noteDeleted(Path file) {
    deleted.computeIfAbsent(file, EditedFile::deletedAt);
  }

  private List<Path> names() {
    Path root = owner.root();
    List<String> arguments =
        new ArrayList<>(List.of("ls-files", "-z", "--cached", "--others", "--exclude-standard"));
    arguments.addAll(UNTRACKED);
    if (!Git.tracks(root)) {
      arguments.addAll(0, List.of("--git-dir", emptyRepository().toString(), "--work-tree", "."));
      OUTPUT.forEach(name -> arguments.addAll(List.of("-x", "/" + name + "/")));
    }
    List<String> names =
        Stream.of(Git.read(root, arguments).split("\0")).filter(name -> !name.isEmpty()).toList();
    if (names.size() > MOST_FILES)
      throw Failure.limit(
          "The project has over " + MOST_FILES + " files. Name the paths that matter.");
    return names.stream()
        .map(root::resolve)
        .filter(file ->
            !sandbox.ceiling().restricts()
                || (sandbox.ceiling().shows(file) && !sandbox.hides(file)))
        .toList();
  }

  /** With it, git reads the .gitignore files of a folder that is no checkout. */
  private Path emptyRepository() {
    Path folder = owner.folder().resolve("empty.git");
    try {
      PrivateFiles.folder(folder.resolve("objects"));
      PrivateFiles.folder(folder.resolve("refs"));
      PrivateFiles.write(folder.resolve("HEAD"), "ref: refs/heads/main\n".getBytes(UTF_8), false);
      return folder;
    } catch (IOException e) {
      throw new Failure(ErrorCode.NOT_SAVED, "The project's files could not be listed: " + e);
    }
  }

  /** The files of the last scan that a page's name for one may mean. */
  public List<Path> filesAt(String tail) {
    return listed.keySet().stream().filter(file -> Original.fits(tail, file)).toList();
  }

  /**
   * The files that differ from the last commit, or from a base that verify was given; none outside
   * a checkout. The list is made again if it is older than a moment, or than a few seconds.
   */
  public synchronized List<Path> uncommitted(long notBefore) {
    long now = System.currentTimeMillis();
    if (uncommittedTime <= Math.max(notBefore, now - 3000)) {
      uncommittedTime = now;
      uncommitted =
          !Git.tracks(owner.root())
              ? List.of()
              : Stream.concat(
                      alsoMeasured.stream(),
                      Stream.of(
                              Git.read(
                                      owner.root(),
                                      List.of(
                                          "status",
                                          "--porcelain",
                                          "-z",
                                          "--no-renames",
                                          "--untracked-files=all"))
                                  .split("\0"))
                          .filter(entry -> entry.length() > 3 && !entry.contains("node_modules/"))
                          .limit(MOST_UNCOMMITTED)
                          .map(entry -> Git.root(owner.root()).resolve(entry.substring(3))))
                  .distinct()
                  .toList();
    }
    return uncommitted;
  }

  /** Has these files count as uncommitted from now on. */
  public synchronized void alsoMeasure(List<Path> files) {
    alsoMeasured = files;
    uncommittedTime = 0;
  }

  /** The files that have been edited, added or deleted since a moment. */
  public List<Path> editedSince(long time) {
    return scan().entrySet().stream()
        .filter(file -> file.getValue() >= time)
        .map(Map.Entry::getKey)
        .sorted()
        .filter(path ->
            EditedFile.read(path, owner.root()) instanceof EditedFile file
                && !file.isData()
                && contentTime(path, file.text(), file.changed()) >= time)
        .toList();
  }

  /** Whether a file that is not there was once. */
  boolean hasHad(Path file) {
    return file.startsWith(owner.root()) && scan().containsKey(file);
  }

  /** Notes a version that a page has been held against, and whether it broke the build. */
  synchronized void remember(Path file, String text, long changed, boolean broken) {
    if (text.length() > MOST_FILE_BYTES) return;
    List<Version> known = versions.computeIfAbsent(file, _ -> new ArrayList<>());
    long time = contentTime(file, text, changed);
    if (!known.isEmpty() && known.getLast().text().equals(text))
      bytes -= known.removeLast().text().length();
    known.add(new Version(text, time, broken));
    bytes += text.length();
    if (known.size() > VERSIONS_KEPT)
      bytes -= known.remove(known.get(1).broken() ? 1 : 0).text().length();
  }

  /**
   * When a file got its text, which is earlier than its last change if a program has written the
   * same again.
   */
  synchronized long contentTime(Path file, String text, long changed) {
    return versions.getOrDefault(file, List.of()).reversed().stream()
        .limit(1)
        .filter(last -> !text.isEmpty() && last.text().equals(text))
        .map(Version::time)
        .findFirst()
        .orElse(changed);
  }

  /** Whether a file is the only one whose text has changed since a moment. */
  boolean isOnlyChange(Path file, long time) {
    return editedSince(time).stream().allMatch(file::equals);
  }

  /** Whether the last other version of a file broke the build. */
  synchronized boolean wasBroken(Path file, String text) {
    return versions.getOrDefault(file, List.of()).reversed().stream()
        .filter(version -> !version.text().equals(text))
        .limit(1)
        .anyMatch(Version::broken);
  }

  /** The last version before this text that could be built. That of a new file is empty. */
  synchronized String before(Path file, String text) {
    List<Version> known = versions.getOrDefault(file, List.of()).reversed();
    return known.stream()
        .skip(!known.isEmpty() && known.getFirst().text().equals(text) ? 1 : 0)
        .filter(version -> !version.broken())
        .map(Version::text)
        .findFirst()
        .or(() ->
            Git.tracks(owner.root()) && file.startsWith(owner.root())
                ? Git.textAt("HEAD", owner.root(), owner.root().relativize(file).toString())
                    .map(SourceText::plain)
                : Optional.empty())
        .orElse("");
  }
}
