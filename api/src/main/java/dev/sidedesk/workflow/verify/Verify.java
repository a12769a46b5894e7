package dev.sidedesk.workflow.verify;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.base.store.OutputFiles;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.page.PageVisitor;
import dev.sidedesk.page.ProjectPages;
import dev.sidedesk.page.edit.StoppedServer;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.visit.KnownPages;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Route;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.LoadedFile;
import dev.sidedesk.terminal.probe.ServerProbes;
import dev.sidedesk.workflow.flow.OpenFailures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One {@code verify} call: the edits, the pages, the flows and the lines that ran, in that order.
 */
public final class Verify {
  private static final int MOST_AWAITED = 200;
  private static final int MOST_SERVERS = 4;
  private static final Pattern COMPILED =
      Pattern.compile(".*\\.(go|rs|java|kt|scala|cs|fs|swift|c|cc|cpp|hs|zig)");

  private final VerifyRequest request;
  private final ProjectPages project;
  private final TabOwner owner;
  private final FlowRound flows;
  private final Call call;
  private final Consumer<String> progress;
  private final Path root;
  private final Deadline deadline;
  private final long time = System.currentTimeMillis();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, String> states = new LinkedHashMap<>();
  private @Nullable Failure notLive;
  private int awaitedServers;

  /** {@code progress} hears of each part as it begins. */
  public Verify(
      VerifyRequest request,
      ProjectPages project,
      Comments comments,
      Route route,
      Call call,
      Consumer<String> progress) {
    this.request = request;
    this.project = project;
    this.call = call;
    this.progress = progress;
    owner = project.owner();
    root = call.caller().root();
    flows = new FlowRound(request, owner, comments, route, call);
    deadline =
        call.deadline().renewed(requireNonNullElse(request.timeout(), StepSettings.LONG_SECONDS));
  }

  public void run() {
    call.deadline().check();
    if (request.baseline()) {
      keepBaseline();
      return;
    }
    Optional<VerifyProof> proof =
        Optional.ofNullable(request.proof())
            .map(folder ->
                new VerifyProof(
                    call.caller().resolve(folder), new OutputFiles(request.force()), project));
    proof.ifPresent(VerifyProof::check);
    flows.check();
    Changes changes = changes(proof.map(VerifyProof::folder));
    List<Path> changed = changes.files().stream().map(Changes.ChangedFile::path).toList();
    project.tree().alsoMeasure(changed);
    project.tree().scan();
    project.takeCoverage();
    PageRound round = roundOf(changed);
    List<Verification.PageChange> pages =
        project.visit(
            call,
            visitor -> {
              round.pages().stream()
                  .findFirst()
                  .filter(_ -> !isBuildBroken())
                  .ifPresent(page -> awaitEdits(visitor, page, changes));
              return isBuildBroken()
                  ? List.of()
                  : round.compare(visitor, deadline, flows.typed(), flows.lastWrite());
            });
    List<Verification.FlowResult> replayed =
        isBuildBroken() ? List.of() : flows.run(progress, notes);
    boolean checked =
        !pages.isEmpty() || replayed.stream().anyMatch(Verification.FlowResult::hasChecked);
    ServerProbes.Holdings holdings = project.probes().holdings(3).join();
    boolean probed = areProbed(round.pages());
    ChangedLines lines =
        linesOf(
            checked ? changes.files() : List.of(), probed && !round.pages().isEmpty(), holdings);
    if (notLive == null && !probed) doubtCompiledCode();
    List<Verification.EditState> edits =
        changes.files().stream()
            .filter(file -> states.containsKey(file.name()))
            .map(file -> new Verification.EditState(file.name(), stateOf(file, holdings)))
            .toList();
    List<String> doubtful =
        edits.stream()
            .filter(edit -> !edit.state().equals("live") && lines.unmeasured.contains(edit.path()))
            .map(Verification.EditState::path)
            .toList();
    if (notLive == null && !doubtful.isEmpty())
      notes.add("Not known to be live: " + VerifyReport.some(doubtful, 4) + ".");
    if (!measuresPython(holdings)
        && lines.unmeasured.stream().anyMatch(name -> name.endsWith(".py")))
      notes.add("Python's lines are measured from 3.12 on, in a server that up has started.");
    if (!lines.partly.isEmpty())
      notes.addFirst("Ran only in part: " + VerifyReport.some(lines.partly, 6) + ".");
    Findings findings =
        new Findings(
            notLive,
            pages,
            replayed,
            lines.unrun.isEmpty() && lines.partly.isEmpty(),
            new OpenFailures(owner.steps().all(), flows.known())
                .of(step -> lines.mayHaveRunAt(step.time().toEpochMilli())),
            checked,
            round.isComplete(),
            lines.unmeasured.isEmpty());
    Verification result =
        new Verification(
            findings.verdict(),
            time,
            findings.next(),
            changes.commit(),
            proof.map(each -> each.folder().toString()).orElse(""),
            edits,
            replayed,
            pages,
            lines.unrun,
            lines.ran,
            lines.unmeasured,
            notes);
    result.keep(owner);
    new VerifyReport(result).addTo(call.reply());
    proof.ifPresent(each ->
        call.reply()
            .say("Wrote " + each.write(result, flows.pictures()) + ".")
            .fields()
            .put("path", each.folder().resolve("README.md").toString()));
    if (result.verdict().equals("failed"))
      throw new Failure(ErrorCode.VERIFY_FAILED, result.next());
  }

  private void keepBaseline() {
    PageRound round = roundOf(List.of());
    if (round.pages().isEmpty() && !call.caller().person())
      throw new Failure(
          ErrorCode.NO_SERVER,
          "No page of this project can be loaded, so nothing was kept. Call up, or give \"pages\".");
    long kept = project.visit(call, visitor -> round.keep(visitor, deadline));
    if (call.caller().person()) Review.mark(owner, time);

    Verification.lastOf(owner).ifPresent(last -> last.withoutPages().keep(owner));
    call.reply()
        .say("Kept " + Text.count(kept, "page") + " as the baseline.")
        .fields()
        .put("kept", kept);
    notes.forEach(call.reply()::say);
  }

  private Changes changes(Optional<Path> proof) {
    if (!Git.tracks(root)) {
      if (request.base() != null)
        throw new Failure(
            ErrorCode.NOT_FOUND, root + " is no git checkout, so it has no \"base\".");
      notes.add("This is no git checkout, so what changed and which lines ran is not known.");
      return new Changes("", List.of());
    }
    Changes all = Changes.of(root, requireNonNullElse(request.base(), "HEAD"));
    if (all.files().isEmpty())
      notes.add(
          "git sees no change against "
              + requireNonNullElse(request.base(), "HEAD")
              + "; \"base\" names an earlier commit.");
    return new Changes(
        all.commit(),
        all.files().stream()
            .filter(file ->
                proof.filter(file.path()::startsWith).isEmpty()
                    && !file.name().startsWith(".sidedesk/"))
            .toList());
  }

  private PageRound roundOf(List<Path> changed) {
    return new PageRound(
        request, project, call.caller(), changed, url -> isServed(url, changed), notes, progress);
  }

  /** A server that does not answer may be restarting, or may have failed on an edit. */
  private boolean isServed(HttpUrl url, List<Path> changed) {
    if (project.known().serverOf(url).isPresent()) return true;
    if (++awaitedServers <= MOST_SERVERS) awaitServer(url, changed, false);
    return project.known().serverOf(url).isPresent();
  }

  private void awaitServer(HttpUrl url, List<Path> changed, boolean unanswered) {
    if (!isBuildBroken())
      StoppedServer.await(
              owner,
              project.probes(),
              url,
              changed.stream().filter(Files::exists).toList(),
              unanswered,
              call.caller(),
              deadline)
          .ifPresent(failure -> notLive = failure);
  }

  private boolean isBuildBroken() {
    return notLive != null && notLive.is(ErrorCode.BUILD_FAILED);
  }

  private void awaitEdits(PageVisitor visitor, KnownPages.Page page, Changes changes) {
    List<String> files =
        changes.files().stream()
            .filter(file ->
                Files.isRegularFile(file.path())
                    && (ChangedLines.isCode(file.name())
                        || file.name()
                            .matches(
                                "(?i)(?!.*(readme|changelog|lock|docs/)).*\\.(md|json|ya?ml|toml)")))
            .map(Changes.ChangedFile::path)
            .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
            .limit(MOST_AWAITED)
            .map(Path::toString)
            .toList();
    if (files.isEmpty()) return;
    progress.accept("Waiting for " + Text.count(files.size(), "changed file"));
    // A watcher may stop the server at any moment after an edit.
    if (visitor.open(page).orElse(null) instanceof Failure failed) {
      awaitServer(
          page.address(), files.stream().map(Path::of).toList(), failed.is(ErrorCode.TIMEOUT));
      if (isBuildBroken()) return;
      visitor.open(page);
    }
    Deadline wait =
        call.deadline().renewed(Math.ceil(Math.clamp(deadline.remaining() / 2e9, 5, 60)));
    Reply reply = visitor.awaitEdits(files, wait.seconds());
    files.forEach(file -> states.put(root.relativize(Path.of(file)).toString(), "unknown"));
    reply
        .fields()
        .path("edits")
        .forEach(edit -> states.put(edit.path("path").asText(), edit.path("state").asText()));
    if (!(reply.failure() instanceof Failure failure)) return;
    // Another page may use what this one does not. Whether a 500 or an exception is this page's
    // alone, and is new, the comparison tells.
    if (failure.is(ErrorCode.BUILD_FAILED) && visitor.status() >= 500)
      notes.add(page.path() + ": " + failure.getMessage());
    else if (reply.failedWith(ErrorCode.BUILD_FAILED, ErrorCode.WRONG_SERVER)
        || wait.passed()
        || states.containsValue("not_live")) notLive = failure.within("At " + page.path());
  }

  /**
   * The wait looked at the first page alone. A file is also live if it ran anywhere, or if a server
   * has loaded it for another page.
   */
  private String stateOf(Changes.ChangedFile file, ServerProbes.Holdings holdings) {
    String state = states.getOrDefault(file.name(), "unknown");
    if (state.equals("not_live") || isBuildBroken()) return state;
    String text = SourceText.read(file.path()).orElse("");
    String version = SourceText.version(text);
    boolean ran =
        project.coverage().hasMeasured(file.path(), version)
            && !project.coverage().linesOf(file.path(), text.lines().toList()).ran().isEmpty();
    boolean read =
        state.equals("not_loaded")
            && holdings.files().stream()
                .anyMatch(held ->
                    held.path().equals(file.path().toString()) && held.version().equals(version));
    return ran || read ? "live" : state;
  }

  private boolean areProbed(List<KnownPages.Page> pages) {
    return pages.stream()
        .map(KnownPages.Page::address)
        .filter(url -> !Network.isProject(url))
        .map(HttpUrl::port)
        .distinct()
        .allMatch(port -> Processes.listenerOn(port).filter(project.probes()::probes).isPresent());
  }

  /** Pages and flows may have passed on the program as it was built before the edit. */
  private void doubtCompiledCode() {
    states.entrySet().stream()
        .filter(
            edit -> edit.getValue().equals("unknown") && COMPILED.matcher(edit.getKey()).matches())
        .findFirst()
        .ifPresent(edit ->
            notLive =
                new Failure(
                    ErrorCode.NOT_LIVE,
                    "Nothing shows that the server runs this version of "
                        + edit.getKey()
                        + ". up with \"restart\": true restarts it."));
  }

  private boolean measuresPython(ServerProbes.Holdings holdings) {
    return holdings.files().stream()
        .anyMatch(held ->
            held.path().endsWith(".py")
                && project.coverage().hasMeasured(Path.of(held.path()), held.version()));
  }

  private ChangedLines linesOf(
      List<Changes.ChangedFile> files, boolean probed, ServerProbes.Holdings holdings) {
    List<LoadedFile> code =
        holdings.files().stream().filter(held -> held.how() != LoadedFile.How.READ).toList();

    boolean python = measuresPython(holdings);
    ChangedLines lines =
        new ChangedLines(
            project.coverage(),
            code.stream().map(LoadedFile::path).collect(Collectors.toSet()),
            file -> probed && holdings.complete() && (python || !file.toString().endsWith(".py")));
    files.forEach(lines::add);
    return lines;
  }
}
