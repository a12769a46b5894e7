package dev.sidedesk.page.edit;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the error by which a server says that it cannot build or run an edit. */
record BuildErrors(PageEvidence page, ServerEvidence server, List<Edit> edits, Traffic traffic) {
  private static final Pattern ERROR = Pattern.compile("(?i)error|exception|failed|fatal|panic");
  private static final Pattern FRAME = Pattern.compile("\\s+(at \\S|from \\S|File \".*, in ).*");
  private static final int MOST_LINES = 10;

  /**
   * An error, and whether it is sure to be of this version. An earlier one may go with a reload.
   */
  record Found(String message, boolean fresh) {}

  private long changed() {
    return edits.stream().mapToLong(Edit::changed).max().orElse(0);
  }

  /** The error that the page shows, or that it got instead of its document or its code. */
  Optional<Found> inPage() {
    if (isUnavailable()) return Optional.empty();
    PageEvidence.View view = page.view();
    boolean reloaded = page.documentTime() > changed();
    // A form's answer is never loaded again, so its error is an earlier version's.
    if (!reloaded
        && traffic.navigation() instanceof Exchange answer
        && answer.status() >= 500
        && !answer.method().equals("GET")) return Optional.empty();
    Optional<Exchange> module =
        page.loads().stream()
            .filter(load ->
                load.status() >= 500
                    && (edits.stream().anyMatch(edit -> edit.file().isAt(load.url()))
                        || Original.tailOf(load.url()).matches(".*" + Original.MODULE_ENDING)))
            .findFirst();
    boolean refused = module.filter(load -> load.time() > changed()).isPresent();
    if (!view.overlay().isEmpty())
      return found(
          view.overlay(),
          reloaded
              || refused
              || (view.overlayAge() >= 0
                  && System.currentTimeMillis() - view.overlayAge() > changed()));
    if (traffic.navigation() instanceof Exchange document
        && document.status() >= 500
        && !document.isMocked())
      return found(
          "The page answers "
              + document.status()
              + ". "
              + printed()
                  .map(String::strip)
                  .orElseGet(
                      () -> view.text().isBlank() ? server.printedSince(changed()) : view.text()),
          reloaded);
    if (module.isPresent()) return found(printed().orElse(module.get().summary()), refused);
    // One that streams has sent its 200 before it fails.
    if (reloaded && view.text().isBlank() && printed().orElse(null) instanceof String printed)
      return found(printed, true);
    // A runtime may print its error into a page that answers 200.
    return view.text()
        .lines()
        .filter(line ->
            ERROR.matcher(line).find()
                && edits.stream().anyMatch(edit -> line.contains(edit.file().path().toString())))
        .findFirst()
        .flatMap(line -> found(line, reloaded));
  }

  /** Whether the page is a server's answer that it is not ready, and no error has been printed. */
  boolean isUnavailable() {
    return traffic.navigation() instanceof Exchange document
        && document.status() >= 502
        && document.status() <= 504
        && !document.isMocked()
        && printed().isEmpty();
  }

  /** The error that a server has printed since the edit, if that names an edited file. */
  Optional<String> printed() {
    return printedIn(server.outputSince(changed()), namesOf(edits));
  }

  /**
   * The same for a server that still answers. A stack that was printed well after the edit, and
   * before this wait {@code began}, is of code that was built and ran.
   */
  Optional<String> printedAbout(List<Edit> some, long began) {
    Set<String> ran =
        server
            .outputSince(changed() + EditWait.RESTART_MILLIS)
            .lines()
            .filter(FRAME.asMatchPredicate())
            .collect(Collectors.toCollection(HashSet::new));
    server.outputSince(began).lines().forEach(ran::remove);
    return printedIn(
        server
            .outputSince(changed())
            .lines()
            .filter(line -> !ran.contains(line))
            .collect(Collectors.joining("\n")),
        namesOf(some));
  }

  private static List<String> namesOf(List<Edit> some) {
    return some.stream().map(edit -> edit.file().baseName()).toList();
  }

  /**
   * The error that a server has printed about a file since it read this version. It may go on to
   * serve its last good build, so having read a file is no proof then.
   */
  Optional<Found> afterReading(EditedFile file) {
    return server
        .readOf(file)
        .filter(read -> read.version().equals(file.version()))
        .flatMap(read -> printedIn(server.outputSince(read.time()), List.of(file.baseName())))
        .flatMap(printed -> found(printed, true));
  }

  static Optional<String> printedIn(String output, List<String> fileNames) {
    List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
    IntPredicate names = at -> fileNames.stream().anyMatch(lines.get(at)::contains);
    IntPredicate complains =
        at -> ERROR.matcher(lines.get(at).replaceAll("\\S*[/\\\\]\\S*", "")).find();
    for (int at = lines.size() - 1; at >= 0; at--) {
      int from = Math.max(0, at - 3);
      int to = Math.min(lines.size(), at + 7);
      if (names.test(at)
          && lines.get(at).matches(".*(:\\d|line \\d|\\(\\d|(?i:error)).*")
          && IntStream.range(from, to).anyMatch(complains))
        return Optional.of(
            String.join(
                "\n",
                lines.subList(
                    IntStream.range(from, at).filter(complains).findFirst().orElse(at), to)));
    }
    return Optional.empty();
  }

  private static Optional<Found> found(String message, boolean fresh) {
    return Optional.of(new Found(plain(message), fresh));
  }

  /** A compiler's message without its stack and its blank lines. */
  static String plain(String message) {
    return Text.cut(
        message
            .lines()
            .filter(line ->
                !line.isBlank() && !line.matches("\\s*at \\S.*(node_modules|node:|<anonymous>).*"))
            .limit(MOST_LINES)
            .map(line -> Text.cut(line.stripTrailing(), 240))
            .collect(Collectors.joining("\n")),
        900);
  }
}
