package dev.sidedesk.page.edit;

import dev.sidedesk.base.Text;
import dev.sidedesk.terminal.probe.LoadedFile;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Weighs the evidence on one edit, the strongest first. No server or bundler is known here by name.
 */
record Judge(PageEvidence page, ServerEvidence server, List<Edit> edits, boolean projectFile) {
  /**
   * Frameworks find the modules in these folders by their names, and load each on its first
   * request.
   */
  private static final Pattern ROUTED =
      Pattern.compile("(^|/)(pages|routes|app|api|server|functions)/");

  Verdict judge(Edit edit) {
    EditedFile file = edit.file();
    PageVersions.Version held = page.versions().versionOf(edit);
    if (held == PageVersions.Version.CURRENT) return new Verdict.Live(true);
    if (held == PageVersions.Version.RECEIVED)
      return new Verdict.Stale("the page got a hot update, and did not apply it", false);
    Optional<LoadedFile> code = server.codeOf(file);
    if (held == PageVersions.Version.OLDER)
      return wasCompiledAgain(edit) && !page.isReloadedSince(edit) && file.is(EditedFile.Kind.STYLE)
          ? new Verdict.Live(false)
          : new Verdict.Stale(
              page.isReloadedSince(edit)
                  ? "the server still gives an older version. If it has a watcher, that missed or ignores the change; if it serves a build, build again"
                  : "the page has not loaded it again",
              false);
    if (code.filter(module -> module.how() == LoadedFile.How.MODULE && isOlder(module, edit))
        .isPresent())
      return new Verdict.Stale(
          "the server runs an older version, and has not restarted. up with \"restart\": true restarts it",
          true);
    Phrases.Shown shown =
        page.traces()
            .shown(
                edit,
                edits.stream().filter(other -> !other.equals(edit)).map(Edit::phrases).toList());
    if (shown != Phrases.Shown.NONE) return new Verdict.Live(shown == Phrases.Shown.ALL);
    if (!file.exists()) return deleted(edit);
    if (wasCompiledAgain(edit)) return new Verdict.Live(false);

    Optional<String> left = page.traces().sentAgain(edit);
    Optional<Long> running = runningSince(edit);
    if (running.isPresent() && !isRenderedSince(running.get(), edit))
      return new Verdict.Unrendered();
    // Code that is certainly loaded outweighs a word that the page may have from elsewhere.
    if (running.isPresent()
        && (left.isEmpty()
            || code.filter(each -> each.version().equals(file.version())).isPresent()))
      return new Verdict.Live(false);
    // Markup passes through whole, so one word of it is from another template.
    if (left.filter(phrase -> phrase.contains(" ") || !file.text().contains("</")).isPresent()
        && running.isEmpty()
        && code.or(() -> server.readOf(file)).filter(each -> isOlder(each, edit)).isPresent())
      return new Verdict.Stale(
          "the server still has an older version, and sends "
              + Text.quote(left.get(), 60)
              + ". up with \"restart\": true restarts it",
          false);
    if (edit.mends() && edit.phrases().isEmpty() && page.isReloadedSince(edit))
      return new Verdict.Live(false);
    if (isUnused(file)) return new Verdict.Unused();
    return new Verdict.Unknown(
        left.map(phrase ->
                "the server still sends "
                    + Text.quote(phrase, 60)
                    + (server.isLocal() && !server.isProbed() ? ", and may need a restart" : ""))
            .orElse(""));
  }

  private static boolean isOlder(LoadedFile held, Edit edit) {
    return held.version().isEmpty()
        ? held.time() < edit.changed()
        : !held.version().equals(edit.file().version());
  }

  /** Whether the server read this version, and then answered the page's request for the file. */
  private boolean wasCompiledAgain(Edit edit) {
    return server.readOf(edit.file()).filter(read -> !isOlder(read, edit)).stream()
        .anyMatch(read ->
            page.loadsOf(edit.file()).stream()
                .anyMatch(load ->
                    load.time() > edit.changed()
                        && load.endTime() >= read.time()
                        && !load.isAwaited()
                        && load.status() == 200
                        && !load.isMocked()));
  }

  /** Since when a server has run this version, if it does. */
  private Optional<Long> runningSince(Edit edit) {
    EditedFile file = edit.file();
    Optional<LoadedFile> read = server.readOf(file);
    Optional<LoadedFile> code = server.codeOf(file);
    if (code.isPresent())
      return code.filter(each ->
              !isOlder(each, edit)
                  && (!each.version().isEmpty()
                      || read.stream().noneMatch(last -> isOlder(last, edit))))
          .map(LoadedFile::time);
    // Linters and scanners read code too, so of code only running it counts. A tool's settings are
    // an exception.
    if (read.isPresent()
        && (file.is(EditedFile.Kind.OTHER, EditedFile.Kind.PROSE) || isSetting(file)))
      return read.filter(each -> !isOlder(each, edit)).map(LoadedFile::time);
    if (!server.isProbed()
        && file.is(EditedFile.Kind.OTHER, EditedFile.Kind.PROSE)
        && page.loads().stream()
            .anyMatch(load -> !load.isRoutine() && server.wasOpenedFor(load, file)))
      return Optional.of(edit.changed());
    // A probe would have told of the file, unless it is one that the runtime itself reads.
    boolean unseen =
        server.isProbed()
            ? isSetting(file)
            : file.is(EditedFile.Kind.OTHER, EditedFile.Kind.CODE) && !file.isAboutTheApp();
    return Optional.of(server.started()).filter(started -> unseen && started > edit.changed());
  }

  private static boolean isSetting(EditedFile file) {
    return file.baseName().matches("\\.env.*|.*config.*|\\..*rc(\\..*)?");
  }

  /**
   * Whether the document was asked for after the edit, and it or its data were answered by what has
   * run since then.
   */
  private boolean isRenderedSince(long time, Edit edit) {
    return page.isReloadedSince(edit)
        && page.loads().stream()
            .anyMatch(load ->
                !load.isRoutine()
                    && !load.isAwaited()
                    && load.endTime() >= time
                    && load.status() > 0
                    && load.status() < 500)
        && page.documentTime() > server.started();
  }

  private Verdict deleted(Edit edit) {
    EditedFile file = edit.file();
    boolean used = page.hadLoaded(file) || page.versions().names(file);
    if (used && !page.isReloadedSince(edit)) return new Verdict.Unrendered();
    if (!page.loadsOf(file).isEmpty())
      return new Verdict.Stale(
          "it is deleted, and the page still asks for it: " + page.loadsOf(file).getFirst().line(),
          false);
    if (used && page.versions().isAccountedFor(file)) return new Verdict.Live(false);
    return isUnused(file) ? new Verdict.Unused() : new Verdict.Unknown("");
  }

  private boolean isUnused(EditedFile file) {
    if (page.versions().names(file)) return false;
    if (projectFile) return true;
    return server.isProbed()
        && server.codeOf(file).isEmpty()
        && server.readOf(file).isEmpty()
        && !isSetting(file)
        && (!file.is(EditedFile.Kind.OTHER, EditedFile.Kind.PROSE)
            || (server.readsFilesLike(file) && page.documentTime() > file.changed()))
        && !(file.is(EditedFile.Kind.CODE)
            && server.loadsOnDemand()
            && ROUTED.matcher(file.name()).find())
        && (file.baseName().endsWith(".py")
            || file.is(EditedFile.Kind.OTHER, EditedFile.Kind.PROSE)
            || page.versions().isAccountedFor(file));
  }
}
