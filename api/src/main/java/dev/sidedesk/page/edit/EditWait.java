package dev.sidedesk.page.edit;

import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.base.store.ProcessLock;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.operation.WaitEdit;
import dev.sidedesk.page.handler.ActionSettler;
import dev.sidedesk.page.handler.PageContext;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.report.ServerLines;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.tab.TabOwner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * One {@code wait_edit}: gathers evidence until every file has a verdict, reloading where nothing
 * else will update the page.
 */
public final class EditWait {
  private static final int MOST_FILES = 40;
  private static final int MOST_RELOADS = 2;
  private static final String NOT_RELOADED =
      " The page is the answer to a form, so it was not reloaded: that would send the form again. \"url\" loads an address without it.";

  private final PageContext context;
  private final StepContext step;
  private final TabOwner owner;
  private final Path root;
  private final Evidence evidence;
  private final long started = System.nanoTime();
  private final Map<Class<?>, DevServer> servers = new HashMap<>();
  private List<EditedFile> files = List.of();
  private int reloads;
  private boolean swapped;

  public EditWait(PageContext context, TabOwner owner) {
    this.owner = owner;
    this.context = context;
    step = context.step();
    root = step.caller().root();
    evidence = new Evidence(context.page(), root);
  }

  /** {@code lastReply} is when this agent last heard of the tab, in the system's milliseconds. */
  public void await(WaitEdit wanted, long lastReply, Sandbox sandbox) {
    if (!(HttpUrl.parse(context.page().document().url) instanceof HttpUrl url))
      throw new Failure(ErrorCode.NOT_LOADED, "The tab has no page. Give \"url\" first.");
    List<Path> paths =
        wanted.meansAllChanged()
            ? ChangedFiles.since(lastReply - EditedFile.TICK_MILLIS, root).stream()
                .filter(sandbox.ceiling()::shows)
                .toList()
            : wanted.waitEdit().stream().map(this::resolve).toList();
    if (paths.size() > MOST_FILES)
      throw Failure.limit(
          paths.size()
              + " files have changed, and \"wait_edit\" takes "
              + MOST_FILES
              + ". Name those that matter.");
    paths.forEach(sandbox::checkReadable);
    files = paths.stream().map(path -> EditedFile.read(path, root)).toList();
    if (files.isEmpty()) {
      step.reply()
          .say(
              "No file has changed since your last reply on this tab, so nothing was checked. Name an earlier edit by its path.")
          .fields()
          .putArray("edits");
      return;
    }
    List<EditedFile> first = files;
    CompletableFuture<Optional<Failure>> wrongServer =
        CompletableFuture.supplyAsync(() -> wrongServer(url, first), Thread::startVirtualThread);
    List<Verdict> verdicts = gather(wrongServer);
    if (wrongServer.join().orElse(null) instanceof Failure failure) throw failure;
    report(verdicts, wanted.meansAllChanged());
  }

  private Path resolve(String given) {
    Path near = step.caller().resolve(given);
    return Files.exists(near) || !Files.exists(root.resolve(given)) ? near : root.resolve(given);
  }

  /** A server elsewhere is wrong only if it has its own copy of an edited file. */
  private Optional<Failure> wrongServer(HttpUrl url, List<EditedFile> edited) {
    if (Network.isProject(url) || !Loopback.isHost(url.host())) return Optional.empty();
    Path own = Git.root(requireNonNull(edited.getFirst().path().getParent()));
    return Processes.listenerOn(url.port())
        .filter(server -> !(Processes.commandLineOf(server) + " ").contains(root + " "))
        .flatMap(
            server -> Ports.foreignFolder(server, Files.exists(own.resolve(".git")) ? own : root))
        .filter(folder -> edited.stream().anyMatch(file -> hasCopy(folder, file)))
        .map(folder ->
            new Failure(
                ErrorCode.WRONG_SERVER,
                "Port "
                    + url.port()
                    + " is served from "
                    + folder
                    + ", another checkout, so the page will never get this edit. Start this checkout's server with up, and open its address."));
  }

  private static boolean hasCopy(Path folder, EditedFile file) {
    int names = file.path().getNameCount();
    return IntStream.range(0, names)
        .mapToObj(from -> file.path().subpath(from, names))
        .flatMap(tail -> Stream.of(folder.resolve(tail), Git.root(folder).resolve(tail)))
        .filter(Files::isRegularFile)
        .findFirst()
        .filter(
            copy -> !Objects.equals(ProcessLock.identity(copy), ProcessLock.identity(file.path())))
        .isPresent();
  }

  private List<Verdict> judge() {
    evidence.refresh();
    files = files.stream().map(file -> file.latest(root)).toList();
    DevServer now = DevServer.of(evidence);
    DevServer server = servers.computeIfAbsent(now.getClass(), _ -> now);
    return files.stream()
        .map(file ->
            context.page().document().loading
                ? new Verdict.Pending("the page is still loading")
                : server.judge(file))
        .toList();
  }

  private List<Verdict> gather(CompletableFuture<Optional<Failure>> wrongServer) {
    Deadline deadline = step.deadline();
    // The verdicts that held before the page was last left to finish rendering.
    List<?> settled = List.of();
    while (true) {
      List<Verdict> verdicts = judge();
      if (deadline.passed()
          || wrongServer.getNow(Optional.empty()).isPresent()
          || verdicts.stream().anyMatch(Verdict.Broken.class::isInstance)) return verdicts;
      List<?> state =
          List.of(
              verdicts, files.stream().map(EditedFile::changed).toList(), evidence.documentTime());
      if (verdicts.stream().anyMatch(Verdict.Pending.class::isInstance)) {
        settled = List.of();
        step.whileWaiting(() -> step.deadline().sleep(4));
      } else if (needsReload(verdicts)) {
        if (context.page().answersForm()) swapStyleSheets();
        else reload(deadline);
      } else if (state.equals(settled)) {
        return verdicts;
      } else {
        context.followSince(started).await();
        settled = state;
      }
    }
  }

  private boolean needsReload(List<Verdict> verdicts) {
    return IntStream.range(0, files.size())
        .anyMatch(i ->
            verdicts.get(i) instanceof Verdict.Stale
                ? reloads < MOST_RELOADS
                : verdicts.get(i) instanceof Verdict.Unknown
                    && reloads == 0
                    && files.get(i).changed() >= evidence.documentTime()
                    && !files.get(i).baseName().matches("(?i).*\\.(md|txt)|.*\\.(test|spec)\\..*"));
  }

  /** A reload would send the form again, so only what can be replaced in the page is. */
  private void swapStyleSheets() {
    reloads = MOST_RELOADS;
    swapped = true;
    ActionSettler settler = context.beginAction();
    context.frames().inAll("swapStyleSheets", Json.object(), Boolean.class);
    settler.await();
  }

  private void reload(Deadline deadline) {
    reloads++;
    // A server that watches its own code may be restarting.
    Deadline restart = deadline.atMost(5);
    HttpUrl page = HttpUrl.parse(context.page().document().url);
    int port =
        page != null && Loopback.isHost(page.host()) && !Network.isProject(page) ? page.port() : 0;
    for (; ; step.deadline().sleep(150)) {
      if (port > 0 && !restart.passed() && !Ports.isOpen(port)) continue;
      try {
        ActionSettler settler = context.beginAction();
        context.frames().engine().reload();
        settler.await();
        return;
      } catch (Failure failure) {
        if (!failure.is(ErrorCode.LOAD_FAILED) || restart.passed()) throw failure;
        if (context.page().traffic().navigation() instanceof Exchange attempt)
          context.page().log().withdraw(attempt);
      }
    }
  }

  private void report(List<Verdict> verdicts, boolean allChanged) {
    Map<String, List<String>> byState = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      EditedFile file = files.get(i);
      String state =
          switch (verdicts.get(i)) {
            case Verdict.Broken _ -> "broken";
            case Verdict.Pending _, Verdict.Stale _ -> "not_live";
            case Verdict.Live _ -> "live";
            case Verdict.Unused _ -> "not_loaded";
            case Verdict.Unknown _ -> "unknown";
          };
      byState.computeIfAbsent(state, _ -> new ArrayList<>()).add(file.name());
    }
    verdicts.stream()
        .filter(Verdict.Broken.class::isInstance)
        .findFirst()
        .ifPresent(broken -> {
          throw new Failure(
              ErrorCode.BUILD_FAILED, ((Verdict.Broken) broken).error().replace(root + "/", ""));
        });
    new EditErrors(evidence, context.page().traffic().dev(), files).check();
    byState.forEach((state, names) ->
        names.forEach(name ->
            step.reply()
                .fields()
                .withArrayProperty("edits")
                .addObject()
                .put("path", name)
                .put("state", state)));
    if (byState.get("live") instanceof List<String> live)
      step.did(
          "Live" + how() + ": " + String.join(", ", live) + ".",
          "Saw " + Text.line(String.join(", ", live), 60) + " go live");
    if (byState.get("unknown") instanceof List<String> unknown)
      step.reply()
          .say(
              "Cannot tell whether "
                  + String.join(", ", unknown)
                  + (unknown.size() == 1 ? " is" : " are")
                  + " live: nothing that the page receives shows its version, as with a server's own code."
                  + (swapped ? NOT_RELOADED : reloads > 0 ? " The page was reloaded." : "")
                  + " Check its effect."
                  + printed());
    for (int i = 0; i < files.size(); i++) {
      String why =
          verdicts.get(i) instanceof Verdict.Pending(String reason)
              ? " after " + Text.seconds(step.step().timeout()) + ": " + reason
              : verdicts.get(i) instanceof Verdict.Stale(String reason) ? ": " + reason : "";
      if (!why.isEmpty())
        throw new Failure(
            ErrorCode.NOT_LIVE,
            files.get(i).name() + " is not live" + why + "." + (swapped ? NOT_RELOADED : ""));
    }
    if (!(byState.get("not_loaded") instanceof List<String> unused)) return;
    String sentence = "This page does not use " + String.join(", ", unused) + ".";
    if (!allChanged || byState.size() == 1)
      throw new Failure(ErrorCode.NOT_LOADED, sentence + " Import it, or open a page that does.");
    step.reply().say(sentence);
  }

  /** Only a server's output shows that it could not load its own code or settings. */
  private String printed() {
    long changed = files.stream().mapToLong(EditedFile::changed).min().orElse(0);
    String lines =
        ServerLines.since(
            owner,
            Instant.ofEpochMilli(changed),
            step.caller().env().getOrDefault(Caller.TERMINAL, ""));
    return lines.isEmpty() ? "" : "\nPrinted since the edit: " + lines;
  }

  private String how() {
    long changed = files.stream().mapToLong(EditedFile::changed).min().orElse(0);
    if (evidence.documentTime() >= changed) return " after a reload";
    if (swapped) return " by swapping the style sheets";
    return evidence
            .events("update|invalid|building|serverComponentChanges|serverOnlyChanges", changed)
            .isEmpty()
        ? " already"
        : " by hot update";
  }
}
