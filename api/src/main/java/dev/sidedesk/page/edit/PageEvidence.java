package dev.sidedesk.page.edit;

import dev.sidedesk.base.Json;
import dev.sidedesk.page.code.CompiledScript;
import dev.sidedesk.page.code.PageScripts;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** What a page has received and compiled, read for one wait. */
final class PageEvidence {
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
  private final DevTraffic traffic;
  private final PageVersions versions;
  private final EditTraces traces;
  private final Map<Exchange, Optional<ByteString>> contents = new HashMap<>();
  private final Map<Object, String> words = new HashMap<>();

  // What the present pass sees, so that it does not change between two questions.
  private List<Exchange> loads = List.of();
  private List<CompiledScript> scripts = List.of();
  private long documentTime;
  private @Nullable View view;

  PageEvidence(PageContext context, PageScripts page, ProjectTree tree) {
    this.context = context;
    this.page = page;
    traffic = context.page().traffic().dev();
    versions = new PageVersions(this, context, page, tree);
    traces = new EditTraces(this, traffic, tree);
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

  static boolean isLocal(Exchange load) {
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

  boolean shows(Edit edit) {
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

  Optional<ByteString> content(Exchange load) {
    return load.isAwaited() || load.isMocked() || load.status() >= 400
        ? Optional.empty()
        : contents.computeIfAbsent(load, _ -> load.content().map(ByteString::of));
  }

  String wordsOf(Exchange load) {
    return load.isAwaited() || !isText(load)
        ? ""
        : words.computeIfAbsent(
            load, _ -> Phrases.wordsOf(content(load).map(ByteString::utf8).orElse("")));
  }

  private static boolean isText(Exchange load) {
    return load.type().matches("(text/(?!event-stream)|.*(json|xml|script)).*");
  }

  String wordsIn(CompiledScript script) {
    return words.computeIfAbsent(script, _ -> Phrases.wordsOf(page.sourceOf(script).code()));
  }

  /** The requests for the file itself, the newest first. */
  List<Exchange> loadsOf(EditedFile file) {
    return loads.stream().filter(load -> file.isAt(load.url())).toList();
  }

  boolean hadLoaded(EditedFile file) {
    return traffic.loadsBefore(file.changed()).stream().anyMatch(load -> file.isAt(load.url()));
  }

  /** The present document's scripts, the newest first. */
  List<CompiledScript> scripts() {
    return scripts;
  }

  PageVersions versions() {
    return versions;
  }

  EditTraces traces() {
    return traces;
  }
}
