package dev.sidedesk.page.edit;

import dev.sidedesk.base.Json;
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
import dev.sidedesk.page.report.SourceMaps;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** What a page has received and compiled, read for one wait. */
final class PageEvidence {
  /** Which version of a file the page holds. */
  enum Version {
    /** This one, and it has run or been applied. */
    CURRENT,
    /** This one, in a hot update that may not have been applied. */
    RECEIVED,
    OLDER,
    NONE
  }

  /**
   * What the page shows.
   *
   * @param text its rendered text
   * @param overlay the text of an error overlay that covers it, or empty
   * @param overlayAge the milliseconds since that came, or -1 if that is not known
   */
  record View(String text, String overlay, double overlayAge) {}

  private final PageContext context;
  private final PageScripts page;
  private final ProjectTree tree;
  private final DevTraffic traffic;
  private final Map<Exchange, Optional<ByteString>> contents = new HashMap<>();
  private final Map<Object, String> words = new HashMap<>();
  private final Map<Exchange, List<Original>> styleSources = new HashMap<>();
  private final Map<Long, String> before = new HashMap<>();
  private final Map<Exchange, Boolean> alone = new HashMap<>();

  // What the present pass sees, so that it does not change between two questions.
  private List<Exchange> loads = List.of();
  private List<CompiledScript> scripts = List.of();
  private long documentTime;
  private @Nullable View view;

  PageEvidence(PageContext context, PageScripts page, ProjectTree tree) {
    this.context = context;
    this.page = page;
    this.tree = tree;
    traffic = context.page().traffic().dev();
  }

  /** Catches up. It throws while the page is between two documents. */
  void refresh() {
    documentTime = traffic.documentTime();
    loads = traffic.loads().reversed().stream().filter(PageEvidence::isLocal).toList();
    scripts = page.all();
    view = null;
  }

  /**
   * Whether a script is on its way, a library's too. The page has not started until it is there.
   */
  boolean isLoadingScripts() {
    return traffic.loads().stream()
        .anyMatch(load ->
            load.isAwaited()
                && load.url().matches("[^?]*\\.[cm]?[jt]sx?(\\?.*)?|.*/@(id|fs|vite)/.*")
                && !load.isPrefetch());
  }

  /** When the page last got a script, in the system's milliseconds. */
  long scriptTime() {
    return traffic.loads().stream()
        .filter(load -> load.isScript() && !load.isAwaited())
        .mapToLong(Exchange::endTime)
        .max()
        .orElse(0);
  }

  private static boolean isLocal(Exchange load) {
    return !load.url().matches(".*/node_modules/.*|.*/favicon.ico") && !load.isPrefetch();
  }

  /** What has arrived, to tell whether anything is new. */
  List<?> state() {
    return List.of(loads, scripts);
  }

  /** When the present document was asked for. */
  long documentTime() {
    return documentTime;
  }

  /** The present document's requests, the newest first. */
  List<Exchange> loads() {
    return loads;
  }

  View view() {
    if (view == null) view = context.frames().inTop("editView", Json.object(), View.class);
    return view;
  }

  String shownWords() {
    return words.computeIfAbsent(view().text(), _ -> Phrases.wordsOf(view().text()));
  }

  private boolean shows(Edit edit) {
    return edit.phrases().addedIn(shownWords())
        || edit.phrases()
            .addedIn(
                Phrases.wordsOf(context.frames().inTop("editMarkup", Json.object(), String.class)));
  }

  boolean isReloadedSince(Edit edit) {
    return documentTime > edit.changed();
  }

  /** Whether a script or a message has come since a moment. */
  boolean isUpdatedSince(long time) {
    return traffic.messageTime() >= time
        || scripts.stream().anyMatch(script -> script.time() >= time);
  }

  private Optional<ByteString> content(Exchange load) {
    return load.isAwaited() || load.isMocked() || load.status() >= 400
        ? Optional.empty()
        : contents.computeIfAbsent(load, _ -> load.content().map(ByteString::of));
  }

  private String wordsOf(Exchange load) {
    return load.isAwaited() || !isText(load)
        ? ""
        : words.computeIfAbsent(
            load, _ -> Phrases.wordsOf(content(load).map(ByteString::utf8).orElse("")));
  }

  private static boolean isText(Exchange load) {
    return load.type().matches("(text/(?!event-stream)|.*(json|xml|script)).*");
  }

  private String wordsIn(CompiledScript script) {
    return words.computeIfAbsent(script, _ -> Phrases.wordsOf(page.sourceOf(script).code()));
  }

  /** The requests for the file itself, the newest first. */
  List<Exchange> loadsOf(EditedFile file) {
    return loads.stream().filter(load -> file.isAt(load.url())).toList();
  }

  boolean hadLoaded(EditedFile file) {
    return traffic.loadsBefore(file.changed()).stream().anyMatch(load -> file.isAt(load.url()));
  }

  Version versionOf(Edit edit) {
    EditedFile file = edit.file();
    Optional<Exchange> copy =
        loads.stream()
            .filter(load ->
                file.isAt(load.url())
                    || Original.tailOf(load.url()).endsWith("/" + file.baseName())
                    || isPageOf(load, file))
            .filter(load ->
                content(load)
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
    for (CompiledScript script : scripts) {
      boolean own = file.isAt(script.url());
      List<String> versions =
          page.sourceOf(script).originals().stream()
              .filter(original -> !original.version().isEmpty() && means(original, file))
              .flatMap(original -> versionIn(script, original, edit).stream())
              .toList();
      if (versions.contains(file.version())) {
        if (!isReloadedSince(edit) && hasRaced(edit, script))
          return shows(edit) ? Version.CURRENT : Version.RECEIVED;
        return own
                || isReloadedSince(edit)
                || isOfTheFirstLoad(script, edit)
                || hasRun(script, file)
                || shows(edit)
            ? Version.CURRENT
            : Version.RECEIVED;
      }
      if (!versions.isEmpty() && !(own && script.url().matches(".*[?&].*\\b(style|css)\\b.*")))
        return Version.OLDER;
      if (own && script.line() == 0 && loadsOf(file).isEmpty()) {
        Version wrapped =
            inWrappedCopy(
                wordsIn(script), edit, isReloadedSince(edit) || script.time() > edit.changed());
        if (wrapped != Version.NONE) return wrapped;
      }
    }
    return Version.NONE;
  }

  /**
   * A copy that leaves out what is imported counts only if it came after the edit, and tells
   * nothing otherwise.
   */
  private Optional<String> versionIn(CompiledScript script, Original original, Edit edit) {
    if (!SourceText.isLoose(original.version())) return Optional.of(original.version());
    return Optional.of(edit.file().version())
        .filter(_ ->
            SourceText.isVersionOf(original.version(), edit.file().text())
                && (isReloadedSince(edit) || script.time() > edit.changed())
                && edit.phrases().leftIn(wordsIn(script)).isEmpty());
  }

  /** Whether the page has had this version all along, as after an edit that was undone unseen. */
  private boolean isOfTheFirstLoad(CompiledScript script, Edit edit) {
    return loads.stream()
        .anyMatch(load -> load.url().equals(script.url()) && load.time() < edit.changed());
  }

  /**
   * Whether an earlier update of the file was still on its way at the edit. A server may then put
   * the new text into the old code's map, and a page may load the new code and never render it.
   */
  private boolean hasRaced(Edit edit, CompiledScript newest) {
    return traffic.wasLoading(edit.changed(), edit.file()::isAt)
        || scripts.stream()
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
    for (Exchange sheet : loads) {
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
          String text = content(sheet).map(ByteString::utf8).orElse("");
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
        loadsOf(edit.file()).stream().filter(load -> content(load).isPresent()).toList();
    List<Exchange> fresh = own.stream().filter(load -> load.time() >= edit.changed()).toList();
    if (own.isEmpty()) return Version.NONE;
    if (edit.file().is(EditedFile.Kind.MEDIA))
      return own.stream().allMatch(Exchange::isScript) ? Version.NONE : Version.OLDER;
    Version version =
        inWrappedCopy(
            Text.join("", fresh.isEmpty() ? own : fresh, this::wordsOf), edit, !fresh.isEmpty());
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

  private String renderedSince(Edit edit) {
    return Text.join(
        "",
        loads.stream().filter(load -> !load.isScript() && load.time() >= edit.changed()).toList(),
        this::wordsOf);
  }

  private String renderedBefore(Edit edit) {
    return before.computeIfAbsent(
        edit.changed(),
        time ->
            Text.join(
                "",
                traffic.loadsBefore(time).stream()
                    .filter(load -> !load.isScript() && isLocal(load))
                    .toList(),
                this::wordsOf));
  }

  /** How much of the edit is in what the page has received since, and has been applied. */
  Phrases.Shown shown(Edit edit, List<Phrases> others) {
    List<Exchange> fresh =
        loads.stream()
            .filter(load -> load.time() >= edit.changed() && content(load).isPresent())
            .toList();
    Set<String> keys = fresh.stream().map(DevTraffic::keyOf).collect(Collectors.toSet());
    // What was not asked for again cannot have lost a phrase, unless a new document has dropped it.
    String kept =
        Text.join(
            "",
            traffic.loadsBefore(edit.changed()).stream()
                .filter(load ->
                    !load.isScript()
                        && isLocal(load)
                        && !keys.contains(DevTraffic.keyOf(load))
                        && !(isReloadedSince(edit) && load.type().startsWith("text/css")))
                .toList(),
            this::wordsOf);
    String after = renderedSince(edit);
    Phrases.Shown shown =
        after.isBlank()
            ? Phrases.Shown.NONE
            : edit.phrases().shownIn(after + kept, renderedBefore(edit), others);
    List<Rebuilt> bundles = rebuilt(edit);
    if (shown == Phrases.Shown.NONE)
      shown =
          edit.phrases()
              .shownIn(
                  Text.join("", bundles, each -> wordsOf(each.now())),
                  Text.join("", bundles, each -> wordsOf(each.before())),
                  others);
    // Where nothing else has changed, a bundle that differs was built from this edit.
    if (shown == Phrases.Shown.NONE
        && edit.file().is(EditedFile.Kind.CODE, EditedFile.Kind.COMPONENT, EditedFile.Kind.STYLE)
        && !names(edit.file())
        && bundles.stream()
            .anyMatch(each ->
                each.now().isScript() != edit.file().is(EditedFile.Kind.STYLE)
                    && SourceMaps.links(content(each.now()).orElseThrow().utf8()).isEmpty()
                    && edit.phrases().leftIn(wordsOf(each.now())).isEmpty()
                    && alone.computeIfAbsent(
                        each.before(),
                        earlier -> tree.isOnlyChange(edit.file().path(), earlier.time()))))
      shown = Phrases.Shown.PART;
    if (shown == Phrases.Shown.NONE
        && bundles.isEmpty()
        && !edit.phrases().addedIn(renderedBefore(edit))
        && others.stream().noneMatch(other -> other.sharesWith(edit.phrases()))
        && fresh.stream()
            .anyMatch(load -> load.isScript() && edit.phrases().replacedIn(wordsOf(load))))
      shown = Phrases.Shown.PART;
    return shown != Phrases.Shown.NONE && (isReloadedSince(edit) || shows(edit))
        ? shown
        : Phrases.Shown.NONE;
  }

  private record Rebuilt(Exchange before, Exchange now) {}

  /**
   * The scripts and style sheets that came with other content since an edit than they had before
   * it.
   */
  private List<Rebuilt> rebuilt(Edit edit) {
    Map<String, Exchange> earlier =
        traffic.loadsBefore(edit.changed()).stream()
            .collect(Collectors.toMap(DevTraffic::keyOf, load -> load));
    return loads.stream()
        .filter(load -> load.isRoutine() && load.time() >= edit.changed())
        .flatMap(load ->
            Stream.ofNullable(earlier.get(DevTraffic.keyOf(load)))
                .map(old -> new Rebuilt(old, load)))
        .filter(each ->
            content(each.before()).isPresent()
                && content(each.now()).isPresent()
                && !content(each.before()).equals(content(each.now())))
        .toList();
  }

  /**
   * A phrase that the edit removed, which the server has sent again since with nothing in its
   * place.
   */
  Optional<String> sentAgain(Edit edit) {
    String after = renderedSince(edit);
    return edit.phrases().addedIn(after) ? Optional.empty() : edit.phrases().leftIn(after);
  }

  /** Whether it is known of all the page's code which files it was made from. */
  boolean isAccountedFor(EditedFile file) {
    return loads.stream()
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
                || content(load)
                    .map(ByteString::utf8)
                    .or(() -> Optional.of(context.page().network().text(load.url())))
                    .filter(
                        text -> !SourceMaps.links(text).isEmpty() || text.contains("sourceURL="))
                    .isPresent());
  }

  /** Whether any script names the file, in whatever version. */
  boolean names(EditedFile file) {
    return !loadsOf(file).isEmpty()
        || scripts.stream()
            .anyMatch(script ->
                file.isAt(script.url())
                    || page.sourceOf(script).originals().stream()
                        .anyMatch(original -> means(original, file)));
  }
}
