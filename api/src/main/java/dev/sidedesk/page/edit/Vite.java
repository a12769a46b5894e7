package dev.sidedesk.page.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.page.net.Exchange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Vite serves each module by itself, and tells the page which to fetch again. */
record Vite(Evidence evidence) implements DevServer {

  private static final long SLOWEST_MILLIS = 20_000;

  private static final Pattern MODULE =
      Pattern.compile(".*\\.(" + EditedFile.MODULE + ")(\\?.*)?|.*[?&]import\\b.*");

  @Override
  public Verdict judge(EditedFile file) {
    if (isUpdating(file)) return new Verdict.Pending("its hot update has not finished");
    List<Exchange> own = evidence.loadsOf(file, base());
    List<Exchange> fresh = own.stream().filter(load -> load.time() >= file.changed()).toList();
    List<Exchange> failed =
        evidence.loads().stream()
            .filter(load ->
                (load.status() >= 500 && load.status() != 504)
                    && (MODULE.matcher(load.url()).matches() || own.contains(load)))
            .toList();
    if (failed.stream().anyMatch(load -> load.time() >= file.changed())
        && (!fresh.isEmpty()
            || evidence.isQuiet(file, own.isEmpty() ? 100 : Evidence.SILENCE_MILLIS)))
      return broken(failed.getLast(), file);
    if (evidence
            .last("error|update")
            .filter(last -> last.is("error") && last.time() >= file.changed())
            .isPresent()
        && failed.isEmpty()
        && fresh.isEmpty())
      return evidence.isQuiet(file, 200)
          ? broken(null, file)
          : new Verdict.Pending("the dev server sent an error");
    // A module registers its handler only after it has run, so an update right behind it is fetched
    // and never rendered.
    if (progress(file).overtaken()) return new Verdict.Stale("two hot updates raced");
    Verdict verdict = own.isEmpty() ? indirect(file) : direct(file, own, fresh);
    // A module that failed before this edit may no longer be imported, or may keep the page from
    // starting.
    return verdict instanceof Verdict.Live && !failed.isEmpty()
        ? new Verdict.Stale("a module did not load")
        : verdict;
  }

  private String base() {
    return evidence.loads().stream()
        .map(evidence::pathOf)
        .filter(path -> path.endsWith("/@vite/client"))
        .findFirst()
        .orElse("")
        .replace("/@vite/client", "");
  }

  private boolean isUpdating(EditedFile file) {
    if (evidence.loads().stream()
        .anyMatch(load -> load.isAwaited() && MODULE.matcher(load.url()).matches())) return true;
    if (evidence.isQuiet(file, Evidence.SILENCE_MILLIS)) return false;
    return evidence
        .last("update|full-reload|vite:invalidate")
        .filter(last -> !last.is("update") || !progress(file).due().isEmpty())
        .isPresent();
  }

  /**
   * The modules that the page has yet to update, and whether one was sent again while it was due.
   */
  private record Progress(List<String> due, boolean overtaken) {}

  private Progress progress(EditedFile file) {
    // The page ignores an update of a module that it does not have.
    Set<String> loaded =
        evidence.loads().stream().map(evidence::pathOf).collect(Collectors.toSet());
    List<String> due = new ArrayList<>();
    boolean overtaken = false;
    for (Evidence.Event event :
        evidence.events(
            "update|console", Math.max(evidence.documentTime(), file.changed() - SLOWEST_MILLIS))) {
      List<String> sent =
          event.json().findValuesAsText("acceptedPath").stream()
              .filter(path -> loaded.contains(base() + path.replaceFirst("\\?.*", "")))
              .toList();
      overtaken |=
          event.time() >= file.changed()
              && sent.stream()
                  .anyMatch(path ->
                      due.contains(path) && !path.matches(".*\\.(" + EditedFile.STYLE + ")\\b.*"));
      due.addAll(sent);
      if (!due.isEmpty() && event.text().matches("(?s)\\[vite] (css )?hot updated.*"))
        due.removeFirst();
    }
    return new Progress(due, overtaken);
  }

  private Verdict broken(@Nullable Exchange failed, EditedFile file) {
    Optional<JsonNode> error =
        evidence.events("error", file.changed()).stream()
            .map(event -> event.json().path("err"))
            .reduce((_, later) -> later);
    if (error.isEmpty())
      return evidence.unlessNews(file, new Verdict.Broken(failed == null ? "" : failed.summary()));
    JsonNode told = error.get();
    String place =
        Stream.of(
                    told.at("/loc/file").asText(""),
                    told.path("id").asText(""),
                    failed == null ? "" : evidence.pathOf(failed).substring(1))
                .filter(each -> !each.isEmpty())
                .findFirst()
                .orElse(file.name())
                .replaceFirst("\\?.*", "")
            + (told.at("/loc/line").isNumber() ? ":" + told.at("/loc/line").asInt() : "");
    return new Verdict.Broken(
        DevServer.plain(
            place + "\n" + told.path("message").asText() + "\n" + told.path("frame").asText("")));
  }

  private Verdict direct(EditedFile file, List<Exchange> own, List<Exchange> fresh) {
    List<Evidence.Version> versions =
        (fresh.isEmpty() ? own : fresh)
            .stream().map(load -> evidence.versionIn(load, file)).toList();
    // Vite reads a map's copy of the source when a transform ends, which may be after a later edit.
    if (versions.contains(Evidence.Version.CURRENT))
      return !fresh.isEmpty() || evidence.isQuiet(file, 150)
          ? new Verdict.Live()
          : new Verdict.Pending("the dev server has not sent it");
    // With no copy of the source to compare, the proof is a fetch that followed the server's notice
    // of this very change.
    long earliest =
        file.changed() + (versions.contains(Evidence.Version.OLDER) ? EditedFile.TICK_MILLIS : 0);
    if (evidence.events("update|full-reload", earliest).stream()
        .anyMatch(notice ->
            names(notice, file, own)
                && fresh.stream()
                    .anyMatch(load ->
                        load.time() >= notice.time() && load.status() < 400 && load.status() > 0)))
      return new Verdict.Live();
    return evidence.unlessNews(
        file,
        fresh.isEmpty() || versions.contains(Evidence.Version.OLDER)
            ? new Verdict.Stale(
                "the dev server still gives an older version, so its watcher missed the change. Save the file again, or restart the server")
            : new Verdict.Unknown());
  }

  /**
   * A notice names the modules that accept an update, which may only import the file. Then the
   * file's own address gets the notice's time.
   */
  private static boolean names(Evidence.Event notice, EditedFile file, List<Exchange> own) {
    if (notice.is("full-reload"))
      return !notice.json().has("triggeredBy") || notice.text().contains(file.baseName());
    return notice.text().contains(file.baseName())
        || notice.json().findValuesAsText("timestamp").stream()
            .anyMatch(stamp -> own.stream().anyMatch(load -> load.url().contains("t=" + stamp)));
  }

  /** A file that the page never fetches may still be compiled into one that it does. */
  private Verdict indirect(EditedFile file) {
    boolean used =
        evidence.events("update|full-reload", file.changed()).stream()
            .anyMatch(notice ->
                notice.is("update")
                    ? file.isStyle()
                        && notice.time() - file.changed() < Evidence.SILENCE_MILLIS
                        && evidence.loads().stream()
                            .anyMatch(load ->
                                load.time() >= notice.time()
                                    && load.url().matches(".*\\.(" + EditedFile.STYLE + ")\\b.*")
                                    && evidence.versionIn(load, file) != Evidence.Version.OLDER
                                    && imports(load, file))
                    : notice.json().path("triggeredBy").asText().equals(file.path().toString())
                        && evidence.documentTime() >= notice.time());
    return used
        ? new Verdict.Live()
        : evidence.unlessNews(
            file,
            file.isStyle() && file.baseName().startsWith("_")
                ? new Verdict.Unknown()
                : evidence.notLoaded(file));
  }

  /** A sheet that was itself edited has a reason of its own to be updated. */
  private boolean imports(Exchange sheet, EditedFile file) {
    Matcher id = Pattern.compile("__vite__id = \"([^\"?]+)").matcher(evidence.textOrServed(sheet));
    try {
      return !id.find()
          || EditedFile.changedAt(Path.of(id.group(1))) < file.changed() - Evidence.SILENCE_MILLIS
          || Files.readString(Path.of(id.group(1)))
              .contains(file.baseName().replaceFirst("^_", "").replaceFirst("\\.\\w+$", ""));
    } catch (IOException | InvalidPathException elsewhere) {
      return false;
    }
  }
}
