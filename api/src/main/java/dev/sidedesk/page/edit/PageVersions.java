package dev.sidedesk.page.edit;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.code.CompiledScript;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.page.code.PageScripts;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.report.SourceMap;
import dev.sidedesk.page.report.SourceMaps;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import okio.ByteString;

/** Tells which version of a file a page holds, by its answers and its source maps. */
final class PageVersions {
  /** Which version of a file the page holds. */
  enum Version {
    /** This one, and it has run or been applied. */
    CURRENT,
    /** This one, in a hot update that may not have been applied. */
    RECEIVED,
    OLDER,
    NONE
  }

  private final PageEvidence evidence;
  private final PageContext context;
  private final PageScripts page;
  private final ProjectTree tree;
  private final DevTraffic traffic;
  private final Map<Exchange, List<Original>> styleSources = new HashMap<>();

  PageVersions(PageEvidence evidence, PageContext context, PageScripts page, ProjectTree tree) {
    this.evidence = evidence;
    this.context = context;
    this.page = page;
    this.tree = tree;
    traffic = context.page().traffic().dev();
  }

  Version versionOf(Edit edit) {
    EditedFile file = edit.file();
    Optional<Exchange> copy =
        evidence.loads().stream()
            .filter(load ->
                file.isAt(load.url())
                    || Original.tailOf(load.url()).endsWith("/" + file.baseName())
                    || isPageOf(load, file))
            .filter(load ->
                evidence
                    .content(load)
                    .filter(got ->
                        got.equals(file.bytes())
                            || (got.size() > 0 && SourceText.plain(got.utf8()).equals(file.text())))
                    .isPresent())
            .findFirst();
    if (copy.isPresent() && file.exists()) return Version.CURRENT;
    Version mapped = inScripts(edit);
    if (mapped == Version.NONE) mapped = inStyleSheets(file);
    // A component's style comes as a module of its own, with no map, after the script that has one.
    Version own = inOwnAnswers(edit);
    if (own == Version.CURRENT
        && !file.is(EditedFile.Kind.STYLE)
        && !evidence.isReloadedSince(edit)
        && traffic.wasLoading(edit.changed(), file::isAt)
        && !evidence.shows(edit)) own = Version.RECEIVED;
    return mapped == Version.NONE || (mapped == Version.OLDER && own == Version.CURRENT)
        ? own
        : mapped;
  }

  private static boolean isPageOf(Exchange load, EditedFile file) {
    return load.type().contains("html") && file.baseName().matches("(?i).*\\.html?");
  }

  private boolean means(Original original, EditedFile file) {
    // Where several files fit the name, a copy of another one's text says nothing of this one.
    return Original.fits(original.tail(), file.path())
        && (original.version().equals(file.version())
            || tree.filesAt(original.tail()).stream()
                .noneMatch(other ->
                    !other.equals(file.path())
                        && SourceText.read(other)
                            .map(SourceText::version)
                            .filter(original.version()::equals)
                            .isPresent()));
  }

  /** By the newest script that was made from the file. */
  private Version inScripts(Edit edit) {
    EditedFile file = edit.file();
    for (CompiledScript script : evidence.scripts()) {
      boolean own = file.isAt(script.url());
      List<String> versions =
          page.sourceOf(script).originals().stream()
              .filter(original -> !original.version().isEmpty() && means(original, file))
              .flatMap(original -> versionIn(script, original, edit).stream())
              .toList();
      if (versions.contains(file.version())) {
        if (!evidence.isReloadedSince(edit) && hasRaced(edit, script))
          return evidence.shows(edit) ? Version.CURRENT : Version.RECEIVED;
        return own
                || evidence.isReloadedSince(edit)
                || isOfTheFirstLoad(script, edit)
                || hasRun(script, file)
                || evidence.shows(edit)
            ? Version.CURRENT
            : Version.RECEIVED;
      }
      // A bundler may keep a component's old text in the map of its new code.
      if (!versions.isEmpty()
          && evidence.isReloadedSince(edit)
          && edit.phrases().replacedIn(evidence.wordsIn(script))) return Version.CURRENT;
      if (!versions.isEmpty() && !(own && script.url().matches(".*[?&].*\\b(style|css)\\b.*")))
        return Version.OLDER;
      if (own && script.line() == 0 && evidence.loadsOf(file).isEmpty()) {
        Version wrapped =
            inWrappedCopy(
                evidence.wordsIn(script),
                edit,
                evidence.isReloadedSince(edit) || script.time() > edit.changed());
        if (wrapped != Version.NONE) return wrapped;
      }
    }
    return Version.NONE;
  }

  /**
   * A copy that leaves out what is imported counts only if it came after the edit, and tells
   * nothing otherwise. Nor does a loader's own module that it has named after the file.
   */
  private Optional<String> versionIn(CompiledScript script, Original original, Edit edit) {
    if (!SourceText.isLoose(original.version()))
      return Optional.of(original.version())
          .filter(version ->
              version.equals(edit.file().version())
                  || !edit.file().exists()
                  || SourceMap.contentOf(page.sourceOf(script).map().map(), original.source())
                      .map(edit.phrases()::resemble)
                      .orElse(true));
    return Optional.of(edit.file().version())
        .filter(_ ->
            SourceText.isVersionOf(original.version(), edit.file().text())
                && (evidence.isReloadedSince(edit) || script.time() > edit.changed())
                && edit.phrases().leftIn(evidence.wordsIn(script)).isEmpty());
  }

  /** Whether the page has had this version all along, as after an edit that was undone unseen. */
  private boolean isOfTheFirstLoad(CompiledScript script, Edit edit) {
    return evidence.loads().stream()
        .anyMatch(load -> load.url().equals(script.url()) && load.time() < edit.changed());
  }

  /**
   * Whether an earlier update of the file was still on its way at the edit. A server may then put
   * the new text into the old code's map, and a page may load the new code and never render it.
   */
  private boolean hasRaced(Edit edit, CompiledScript newest) {
    return traffic.wasLoading(edit.changed(), edit.file()::isAt)
        || evidence.scripts().stream()
            .anyMatch(script ->
                script
                        .url()
                        .replaceFirst("\\bt=\\d+", "")
                        .equals(newest.url().replaceFirst("\\bt=\\d+", ""))
                    && script.time() > edit.changed()
                    && page.sourceOf(script).originals().stream()
                        .anyMatch(original ->
                            means(original, edit.file())
                                && !SourceText.isVersionOf(
                                    original.version(), edit.file().text())));
  }

  private boolean hasRun(CompiledScript script, EditedFile file) {
    List<Path> changed = tree.uncommitted(page.newest());
    // What V8 has reported is not reported again, so all that verify may ask about is kept.
    page.takeCoverage(source ->
        source
            .tails()
            .anyMatch(tail ->
                Original.fits(tail, file.path())
                    || changed.stream().anyMatch(other -> Original.fits(tail, other))));
    return page.sourceOf(script).hasRun(original -> means(original, file));
  }

  private Version inStyleSheets(EditedFile file) {
    for (Exchange sheet : evidence.loads()) {
      if (!sheet.type().startsWith("text/css") || sheet.isAwaited()) continue;
      List<String> versions =
          originalsOf(sheet).stream()
              .filter(original -> !original.version().isEmpty() && means(original, file))
              .map(Original::version)
              .toList();
      if (!versions.isEmpty())
        return versions.contains(file.version()) ? Version.CURRENT : Version.OLDER;
    }
    return Version.NONE;
  }

  private List<Original> originalsOf(Exchange sheet) {
    return styleSources.computeIfAbsent(
        sheet,
        _ -> {
          String text = evidence.content(sheet).map(ByteString::utf8).orElse("");
          Network network = context.page().network();
          List<String> links = SourceMaps.links(text);
          // A map that is fetched now describes the server's sheet, which the page may not have
          // yet.
          if (links.isEmpty()
              || (!links.getLast().startsWith("data:") && !network.text(sheet.url()).equals(text)))
            return List.of();
          return Original.allIn(SourceMaps.of(text, sheet.url(), network));
        });
  }

  /** By the answers at the file's own address, which a server has wrapped or compiled. */
  private Version inOwnAnswers(Edit edit) {
    List<Exchange> own =
        evidence.loadsOf(edit.file()).stream()
            .filter(load -> evidence.content(load).isPresent())
            .toList();
    List<Exchange> fresh = own.stream().filter(load -> load.time() >= edit.changed()).toList();
    if (own.isEmpty()) return Version.NONE;
    if (edit.file().is(EditedFile.Kind.MEDIA))
      return own.stream().allMatch(Exchange::isScript) ? Version.NONE : Version.OLDER;
    Version version =
        inWrappedCopy(
            Text.join("", fresh.isEmpty() ? own : fresh, evidence::wordsOf),
            edit,
            !fresh.isEmpty());
    return version == Version.NONE && fresh.isEmpty() && !isPageOf(own.getFirst(), edit.file())
        ? Version.OLDER
        : version;
  }

  private static Version inWrappedCopy(String copy, Edit edit, boolean fresh) {
    Phrases phrases = edit.phrases();
    if (!edit.file().exists()
        || phrases.leftIn(copy).filter(left -> left.contains(" ")).isPresent())
      return Version.OLDER;
    // An edit of punctuation alone leaves the words as they were.
    if (phrases.isEmpty())
      return edit.mends() && fresh && phrases.allIn(copy) ? Version.CURRENT : Version.NONE;
    return phrases.allIn(copy) || (fresh && phrases.replacedIn(copy))
        ? Version.CURRENT
        : Version.NONE;
  }

  /** Whether it is known of all the page's code which files it was made from. */
  boolean isAccountedFor(EditedFile file) {
    return evidence.loads().stream()
        .filter(load ->
            load.isRoutine()
                && !load.type().startsWith("font")
                && (load.isScript() || !file.is(EditedFile.Kind.CODE, EditedFile.Kind.COMPONENT)))
        .allMatch(load ->
            !(HttpUrl.parse(load.url()) instanceof HttpUrl url && Loopback.isHost(url.host()))
                || Network.isProject(url)
                || load.url().matches(".*(/@|node_modules).*")
                || (!tree.filesAt(Original.tailOf(load.url())).isEmpty()
                    && !load.url().matches(".*\\b(dist|build|bundle|min)\\b.*"))
                || evidence
                    .content(load)
                    .map(ByteString::utf8)
                    .or(() -> Optional.of(context.page().network().text(load.url())))
                    .filter(
                        text -> !SourceMaps.links(text).isEmpty() || text.contains("sourceURL="))
                    .isPresent());
  }

  /** Whether any script names the file, in whatever version. */
  boolean names(EditedFile file) {
    return !evidence.loadsOf(file).isEmpty()
        || evidence.scripts().stream()
            .anyMatch(script ->
                file.isAt(script.url())
                    || page.sourceOf(script).originals().stream()
                        .anyMatch(original -> means(original, file)));
  }
}
