package dev.sidedesk.page.edit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.operation.WaitEdit;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.page.code.PageScripts;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.ServerProbes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * One {@code wait_edit}: gathers evidence until every file has a verdict. It waits while the
 * servers work, and reloads where nothing else updates the page.
 */
public final class EditWait {
  /** A watcher that has done nothing for this long after an edit is not going to. */
  static final long SILENCE_MILLIS = 1200;

  /** A watcher that restarts its server may poll once a second. */
  static final long RESTART_MILLIS = 2500;

  /** Another process may poll for the server's end, and only then start the next. */
  static final long SUCCESSOR_MILLIS = 4000;

  /** The pause between a server's work and its message, or between that and the page's request. */
  static final long HOT_MILLIS = 250;

  /** Work or messages that go on for longer than this are not about the edit. */
  static final long WORK_MILLIS = 20_000;

  private static final long CHATTER_MILLIS = 3000;

  /** What a wait needs of its tab and its project. */
  public record Sources(
      TabOwner owner,
      ProjectTree tree,
      ServerProbes probes,
      PageScripts scripts,
      Sandbox sandbox) {}

  private final PageContext context;
  private final StepContext step;
  private final Sources sources;
  private final Path root;
  private final HttpUrl url;
  private final DevTraffic traffic;
  private final PageEvidence page;
  private final ServerEvidence server;
  private final Reloads reloads;
  private final long started = System.nanoTime();
  private final long startTime = System.currentTimeMillis();
  private List<Edit> edits = List.of();
  private List<Verdict> verdicts = List.of();
  private Optional<BuildErrors.Found> error = Optional.empty();

  /** What is being waited for, should the time run out. */
  private String awaited = "the page is still loading";

  public EditWait(PageContext context, Sources sources) {
    this.context = context;
    this.sources = sources;
    step = context.step();
    root = step.caller().root();
    if (!(HttpUrl.parse(context.page().document().url) instanceof HttpUrl address))
      throw new Failure(ErrorCode.NOT_LOADED, "The tab has no page. Give \"url\" first.");
    url = address;
    traffic = context.page().traffic().dev();
    page = new PageEvidence(context, sources.scripts(), sources.tree());
    server =
        new ServerEvidence(
            sources.owner(),
            sources.probes(),
            url,
            step.caller().env().getOrDefault(Caller.TERMINAL, ""));
    reloads = new Reloads(context, server);
  }

  public void await(WaitEdit wanted) {
    EditSelection selection = new EditSelection(step.caller(), sources.tree(), sources.sandbox());
    Document document = context.page().document();
    List<EditedFile> files =
        wanted.meansAllChanged()
            ? selection.changedSince(
                document.editsChecked - EditedFile.TICK_MILLIS, this::loadedFiles)
            : selection.named(wanted.waitEdit());
    if (files.isEmpty()) {
      step.reply()
          .say(
              "No file has changed since the last \"wait_edit\" on this tab, or its first load, so nothing was checked. Name an earlier edit by its path.")
          .fields()
          .putArray("edits");
      return;
    }
    edits = files.stream().map(file -> Edit.of(file, sources.tree())).toList();
    CompletableFuture<Optional<Failure>> wrongServer =
        CompletableFuture.supplyAsync(
            () -> WrongServer.of(url, files, root), Thread::startVirtualThread);
    boolean decided = gather(wrongServer);
    // Requests that failed while a server restarted say nothing of the page as it is now.
    if (page.documentTime() > changed())
      context.page().traffic().log().stream()
          .filter(each ->
              (each.time() >= changed() || each.isStream())
                  && each.time() < page.documentTime()
                  && each.method().equals("GET"))
          .forEach(context.page().log()::withdraw);
    if (wrongServer.join().orElse(null) instanceof Failure failure) throw failure;
    edits.forEach(edit ->
        sources
            .tree()
            .remember(edit.file().path(), edit.file().text(), edit.changed(), error.isPresent()));
    if (error.isPresent())
      throw new Failure(ErrorCode.BUILD_FAILED, Text.withoutRoot(error.get().message(), root));
    if (!decided)
      throw new Failure(
          ErrorCode.NOT_LIVE,
          edits.getFirst().file().name()
              + " is not live after "
              + Text.seconds(step.deadline().seconds())
              + ": "
              + awaited
              + ".");
    new EditErrors(page, traffic, edits).check();
    if (verdicts.stream()
        .noneMatch(
            verdict -> verdict instanceof Verdict.Stale || verdict instanceof Verdict.Unrendered))
      document.editsChecked = Math.max(startTime, changed() + EditedFile.TICK_MILLIS + 1);
    new EditReport(step, page, server, document, reloads.swapped())
        .write(edits, verdicts, wanted.meansAllChanged());
  }

  private Stream<Path> loadedFiles() {
    return Stream.concat(
            server.awaitFiles().stream().map(held -> Path.of(held.path())),
            traffic.loads().stream()
                .map(load ->
                    Original.tailOf(context.page().network().shown(load.url()).replace("\0", "")))
                .flatMap(tail -> Stream.of(root.resolve(tail), Path.of("/" + tail)))
                .filter(path -> !path.toString().contains("/node_modules/")))
        .map(Path::normalize);
  }

  private long changed() {
    return edits.stream().mapToLong(Edit::changed).max().orElse(0);
  }

  /** False if the time ran out first. */
  private boolean gather(CompletableFuture<Optional<Failure>> wrongServer) {
    // What held before the page was last left to finish rendering.
    List<?> settled = List.of();
    while (!step.deadline().passed() && wrongServer.getNow(Optional.empty()).isEmpty()) {
      Next next = look();
      List<?> state = List.of(verdicts, edits, page.state(), error);
      switch (next) {
        case WAIT -> step.whileWaiting(() -> step.deadline().sleep(8));
        case RELOAD -> reloads.reload(edits, this::hasDiedBehindItsPort);
        case DECIDE -> {
          if (state.equals(settled) || error.isPresent()) return true;
          Reloads.settle(context.followSince(started));
          settled = state;
        }
      }
    }
    error = error.filter(BuildErrors.Found::fresh);
    return false;
  }

  private enum Next {
    WAIT,
    RELOAD,
    DECIDE
  }

  private Next waitFor(String what) {
    awaited = what;
    return Next.WAIT;
  }

  private Next look() {
    edits =
        edits.stream()
            .map(edit ->
                edit.file().latest(root) instanceof EditedFile file
                        && file.changed() != edit.changed()
                    ? Edit.of(file, sources.tree())
                    : edit)
            .toList();
    server.refresh();
    if (context.page().document().loading) {
      if (hasDiedBehindItsPort()) return Next.DECIDE;
      // The version that this edit has replaced may never answer.
      return unanswered()
                  .filter(load -> load.time() < changed() && load.url().equals(url.toString()))
                  .isPresent()
              && reloads.isEmpty()
          ? Next.RELOAD
          : waitFor("the page is still loading");
    }
    BuildErrors errors = new BuildErrors(page, server, edits, context.page().traffic());
    try {
      page.refresh();
      if (page.isLoadingScripts() || page.loads().stream().anyMatch(this::isAwaited))
        return waitFor("the server has not answered the page");
      Judge judge = new Judge(page, server, edits, Network.isProject(url));
      verdicts = edits.stream().map(judge::judge).toList();
      error = errors.inPage();
      if (error.isEmpty()
          && !errors.isUnavailable()
          && verdicts.stream().allMatch(new Verdict.Live(true)::equals)
          && !isLagging()) return Next.DECIDE;
    } catch (Failure failure) {
      if (!failure.is(ErrorCode.BUSY)) throw failure;
      return waitFor("the page is still loading");
    }
    return onceAtRest(errors);
  }

  /** The request for the document, if a server that does no work has left it waiting. */
  private Optional<Exchange> unanswered() {
    return Optional.ofNullable(context.page().traffic().navigation())
        .filter(load ->
            load.status() == 0
                && load.method().equals("GET")
                && System.currentTimeMillis() - load.time() > SILENCE_MILLIS
                && server.isLocal()
                && server.idleMillis() > SILENCE_MILLIS);
  }

  /** A reloader may keep its port open for a worker that has failed, so that nothing answers. */
  private boolean hasDiedBehindItsPort() {
    error =
        unanswered()
            .flatMap(_ -> new BuildErrors(page, server, edits, context.page().traffic()).printed())
            .map(printed ->
                new BuildErrors.Found(StoppedServer.SILENT + BuildErrors.plain(printed), true));
    return error.isPresent();
  }

  /**
   * A request for data that is older than the wait, or has gone on for long, may be a long poll.
   */
  private boolean isAwaited(Exchange load) {
    return load.isAwaited()
        && load.time() > changed()
        && !load.url().matches(".*(socket\\.io|sockjs).*")
        && (Original.tailOf(load.url()).contains(".")
            ? !load.type().matches("(audio|video|multipart)/.*")
            : System.currentTimeMillis() - load.time() < 5000);
  }

  /** Whether the page has the code, and for a moment yet may be about to show what it draws. */
  private boolean isLagging() {
    // A server that failed in the middle of its answer may be about to say so.
    if (page.documentTime() > changed()
        && page.view().text().isBlank()
        && server.isLocal()
        && System.currentTimeMillis() - Math.max(traffic.arrivalTime(), page.scriptTime())
            < SILENCE_MILLIS) return true;
    long arrived =
        page.loads().stream()
            .mapToLong(Exchange::endTime)
            .filter(time -> time > changed())
            .max()
            .orElse(changed());
    return System.currentTimeMillis() - arrived < 2 * HOT_MILLIS
        && edits.stream().anyMatch(edit -> EditReport.stillShown(edit, page).isPresent());
  }

  /** All that is not certain is decided only when the servers have finished. */
  private Next onceAtRest(BuildErrors errors) {
    long now = System.currentTimeMillis();
    long age = now - changed();
    boolean hot = traffic.hasChannel();
    long idle = server.idleMillis();
    if (idle < (hot ? HOT_MILLIS - 50 : 100) && now - Math.max(startTime, changed()) < WORK_MILLIS)
      return waitFor("the server is still working on it");
    if (hot && now - traffic.messageTime() < HOT_MILLIS && now - startTime < CHATTER_MILLIS)
      return waitFor("the server is still updating the page");
    if (now - page.scriptTime() < HOT_MILLIS
        && now - startTime < WORK_MILLIS
        && !verdicts.stream().allMatch(Verdict.Live.class::isInstance))
      return waitFor("the page is still loading its scripts");
    if (server.isDown(false)) return whileDown(errors, age, idle);
    // A server that restarts, or a proxy before it, answers so until it is back.
    if (errors.isUnavailable())
      return now - Math.max(reloads.time(), page.documentTime()) < SILENCE_MILLIS
              || idle < SILENCE_MILLIS
          ? waitFor("the server is restarting")
          : Next.RELOAD;
    if (!server.isKnownSince(Math.max(now - 500, Math.max(reloads.time(), page.documentTime()))))
      return waitFor("the server does not answer");
    for (int i = 0; i < edits.size() && error.isEmpty(); i++)
      if (verdicts.get(i).equals(new Verdict.Live(false))
          && edits.get(i).file().is(EditedFile.Kind.OTHER, EditedFile.Kind.PROSE)) {
        error = errors.afterReading(edits.get(i).file());
        if (error.isPresent()) return Next.DECIDE;
      }
    if (error.isEmpty() && verdicts.stream().allMatch(Verdict.Live.class::isInstance))
      return isLagging() ? waitFor("the page is still rendering") : Next.DECIDE;

    boolean restarting =
        verdicts.stream()
            .anyMatch(verdict -> verdict instanceof Verdict.Stale stale && stale.needsRestart());
    boolean unrendered = verdicts.stream().anyMatch(Verdict.Unrendered.class::isInstance);
    // One with no probe may restart inside its process, which nothing shows beforehand.
    boolean unseen =
        server.isLocal()
            && !server.isProbed()
            && verdicts.stream().anyMatch(Verdict.Unknown.class::isInstance);
    long patience =
        Network.isProject(url)
            ? 0
            : restarting
                ? SUCCESSOR_MILLIS
                : unseen || (error.isPresent() && edits.stream().anyMatch(Edit::mends))
                    ? RESTART_MILLIS
                    : SILENCE_MILLIS;
    boolean silent = age >= patience;
    // What a file that is live threw at some request is no failure to build.
    List<Edit> unproven =
        IntStream.range(0, edits.size())
            .filter(i -> !(verdicts.get(i) instanceof Verdict.Live))
            .mapToObj(edits::get)
            .toList();
    if (error.isEmpty()
        && errors.printedAbout(unproven, startTime).orElse(null) instanceof String printed
        && silent
        && !unrendered) {
      error = Optional.of(new BuildErrors.Found(BuildErrors.plain(printed), true));
      return Next.DECIDE;
    }
    boolean outdated = page.documentTime() <= Math.max(changed(), server.restarted());
    // The last try, for a server that took the edit up with no sign of it.
    boolean early =
        silent
            && page.documentTime() < changed() + patience
            && !(hot
                && error.filter(BuildErrors.Found::fresh).isPresent()
                && patience == SILENCE_MILLIS);
    // Only during a reload is it seen which files a server with no probe opens.
    outdated |= reloads.isEmpty() && !hot && server.isLocal() && !server.isProbed();
    boolean due =
        (error.filter(BuildErrors.Found::fresh).isPresent() && hot)
            ? early
            : unrendered || early || (outdated && (silent || !hot));
    if (due && !reloads.areUsedUp() && !restarting && (error.isPresent() || isWorthAReload()))
      return server.isDown(true) ? whileDown(errors, age, idle) : Next.RELOAD;
    return silent ? Next.DECIDE : waitFor("the server has not taken it up");
  }

  private Next whileDown(BuildErrors errors, long age, long idle) {
    if (!StoppedServer.staysDown(age, idle))
      return waitFor("the server has stopped, and does not listen again");
    error =
        Optional.of(
            new BuildErrors.Found(
                StoppedServer.downAt(url)
                    + errors
                        .printed()
                        .map(BuildErrors::plain)
                        .orElseGet(() -> StoppedServer.lastWords(server.printedSince(changed()))),
                true));
    return Next.DECIDE;
  }

  private boolean isWorthAReload() {
    return IntStream.range(0, edits.size())
        .anyMatch(i ->
            switch (verdicts.get(i)) {
              case Verdict.Stale _, Verdict.Unrendered _ -> true;
              case Verdict.Unknown _ -> !edits.get(i).file().isAboutTheApp();
              // Where nothing updates the page, it may be a new file that the page would now load.
              case Verdict.Unused _ ->
                  !traffic.hasChannel()
                      && !page.isReloadedSince(edits.get(i))
                      && !Network.isProject(url);
              case Verdict.Live _ -> false;
            });
  }
}
