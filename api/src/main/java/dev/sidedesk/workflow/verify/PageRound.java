package dev.sidedesk.workflow.verify;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.page.PageVisitor;
import dev.sidedesk.page.ProjectPages;
import dev.sidedesk.page.code.Original;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.page.visit.KnownPages;
import dev.sidedesk.page.visit.PageLook;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** One round of a project's pages, those that load a changed file first. */
final class PageRound {
  private final VerifyRequest request;
  private final ProjectPages project;
  private final Consumer<String> progress;
  private final List<String> notes;
  private final List<KnownPages.Page> pages;

  private boolean complete = true;

  /**
   * {@code isServed} is asked once for each origin. What cannot be checked goes into {@code notes}.
   */
  PageRound(
      VerifyRequest request,
      ProjectPages project,
      Caller caller,
      List<Path> changed,
      Predicate<HttpUrl> isServed,
      List<String> notes,
      Consumer<String> progress) {
    this.request = request;
    this.project = project;
    this.notes = notes;
    this.progress = progress;
    Map<String, Boolean> serving = new HashMap<>();
    Map<Boolean, List<KnownPages.Page>> known =
        project.known().all().stream()
            .collect(
                Collectors.partitioningBy(page ->
                    serving.computeIfAbsent(
                        Origins.of(page.address()), _ -> isServed.test(page.address()))));
    List<KnownPages.Page> served = known.getOrDefault(true, List.of());
    if (!known.getOrDefault(false, List.of()).isEmpty())
      leftOut(
          "No server of this checkout answers for",
          known.getOrDefault(false, List.of()),
          ". Call up, and verify again.");
    Map<String, KnownPages.Page> all = new LinkedHashMap<>();
    Stream.concat(
            request.pages().stream().map(given -> named(given, served, caller)), served.stream())
        .forEach(page -> all.putIfAbsent(page.key(), page));
    Map<KnownPages.Page, Long> uses =
        all.values().stream()
            .collect(
                Collectors.toMap(
                    page -> page,
                    page ->
                        project.baselines().read(page).stream()
                            .flatMap(state -> state.files().stream())
                            .filter(tail ->
                                changed.stream().anyMatch(file -> Original.fits(tail, file)))
                            .count()));
    pages =
        all.values().stream()
            .sorted(Comparator.comparingLong(page -> -uses.getOrDefault(page, 0L)))
            .toList();
  }

  private KnownPages.Page named(String given, List<KnownPages.Page> served, Caller caller) {
    if (given.startsWith("/") && !given.startsWith(caller.root() + "/")) {
      KnownPages.Page sibling =
          served.stream()
              .filter(page -> !Network.isProject(page.address()))
              .findFirst()
              .orElseThrow(() ->
                  new Failure(
                      ErrorCode.NO_SERVER,
                      Text.quote(given, 100)
                          + " is a path, and no server of this checkout has been seen. Call up first, or give a whole address."));
      if (sibling.address().resolve(given) instanceof HttpUrl url)
        return project.known().named(url, served);
    } else if (HttpUrl.parse(project.resolve(given, caller)) instanceof HttpUrl url)
      return project.known().named(url, served);
    throw new Failure(ErrorCode.BAD_URL, Text.quote(given, 100) + " is no page.");
  }

  private void leftOut(String why, List<KnownPages.Page> some, String advice) {
    complete = false;
    notes.add(
        why
            + " "
            + Text.join(", ", some.subList(0, Math.min(5, some.size())), this::nameOf)
            + (some.size() > 5 ? " and " + (some.size() - 5) + " more" : "")
            + advice);
  }

  private String nameOf(KnownPages.Page page) {
    return Text.cut(project.shown(page).replaceFirst("^\\w+://[^/]*", ""), 100);
  }

  /** In the order of the visits. */
  List<KnownPages.Page> pages() {
    return pages;
  }

  /** Whether no page was left out. */
  boolean isComplete() {
    return complete;
  }

  private <T> List<T> each(Deadline deadline, Function<KnownPages.Page, T> visit) {
    List<T> results = new ArrayList<>();
    for (KnownPages.Page page : pages) {
      deadline.check();
      if (deadline.passed() && !results.isEmpty()) break;
      progress.accept("Page " + (results.size() + 1) + " of " + pages.size() + ": " + nameOf(page));
      results.add(visit.apply(page));
    }
    if (results.size() < pages.size())
      leftOut(
          "Time ran out before",
          pages.subList(results.size(), pages.size()),
          ". A longer \"timeout\" visits them.");
    return results;
  }

  /** Keeps each page as it is, forgets those that are gone, and gives how many it kept. */
  long keep(PageVisitor visitor, Deadline deadline) {
    return each(
            deadline,
            page -> {
              PageLook look =
                  visitor.look(page, request.sizesOrDefault(), project.baselines().read(page));
              int status = look.state().status();
              Optional<String> unfit =
                  status == 0
                      ? look.state().errors().stream().findFirst()
                      : look.state().buildError();
              unfit.ifPresent(why -> notes.add(nameOf(page) + " was not kept. " + why));
              if (status == 404) project.known().remove(page);
              if (unfit.isPresent() || status == 404) return false;
              project.baselines().write(page, look, true);
              project.known().remember(page);
              seriousIn(look)
                  .findFirst()
                  .ifPresent(error ->
                      notes.add(
                          nameOf(page) + " was kept with an error: " + Text.line(error, 160)));
              return true;
            })
        .stream()
        .filter(kept -> kept)
        .count();
  }

  /**
   * {@code written} is when data may last have been written, and {@code typed} what steps and flows
   * enter.
   */
  List<Verification.PageChange> compare(
      PageVisitor visitor, Deadline deadline, List<String> typed, long written) {
    Map<Long, Boolean> untouched = new HashMap<>();
    Set<String> held = new TreeSet<>();
    List<Verification.PageChange> results =
        each(
            deadline,
            page -> {
              Optional<PageLook.State> before = project.baselines().read(page);
              PageLook look = visitor.look(page, request.sizesOrDefault(), before);
              held.addAll(look.writes());
              String url = project.shown(page);
              if (before.isEmpty()) return first(page, url, look);
              List<String> sizes =
                  look.state().views().stream()
                      .map(PageLook.View::size)
                      .filter(size -> before.get().at(size).isEmpty())
                      .toList();
              if (!sizes.isEmpty())
                notes.add(
                    nameOf(page)
                        + " has no earlier picture at "
                        + String.join(", ", sizes)
                        + ". \"baseline\": true with these \"sizes\" keeps one.");
              PageComparison comparison =
                  new PageComparison(project.baselines(), page, before.get(), typed);
              // With no file edited since, what differs is what the flows wrote.
              boolean onlyData =
                  written > before.get().time()
                      && comparison.differs(look)
                      && untouched.computeIfAbsent(
                          before.get().time(), time -> project.tree().editedSince(time).isEmpty());
              Verification.PageChange change =
                  comparison.compare(
                      url,
                      look,
                      comparison.differs(look) && (!onlyData || !look.state().errors().isEmpty())
                          ? visitor.look(page, request.sizesOrDefault(), Optional.of(look.state()))
                          : look,
                      onlyData || !comparison.differs(look));
              if (onlyData && !change.changed())
                project.baselines().write(page, look, before.get().trusted());
              return before.get().trusted() ? change : doubting(change, look);
            });
    if (!held.isEmpty())
      notes.add(
          "Not sent as the pages loaded, since it may write: "
              + Text.line(String.join(", ", held), 160)
              + ". Only a flow checks what depends on that.");
    return results;
  }

  private Verification.PageChange first(KnownPages.Page page, String url, PageLook look) {
    boolean broken =
        look.state().status() == 0
            || look.state().status() >= 400
            || look.state().buildError().isPresent();
    if (!broken) project.baselines().write(page, look, false);
    return doubting(
        new Verification.PageChange(
            url,
            page.key(),
            false,
            false,
            broken ? look.state().errors() : List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of()),
        look);
  }

  /** A page that was first seen after the work began may have its errors from that. */
  private static Verification.PageChange doubting(Verification.PageChange page, PageLook look) {
    return new Verification.PageChange(
        page.url(),
        page.key(),
        page.compared(),
        page.changed(),
        page.errors(),
        page.faults(),
        page.added(),
        page.removed(),
        seriousIn(look).filter(error -> !page.errors().contains(error)).toList(),
        page.pictures());
  }

  private static Stream<String> seriousIn(PageLook look) {
    return look.state().errors().stream()
        .filter(error -> error.matches("(?s)(Uncaught|Unhandled|\\w*Error).*|GET \\S+ → 5.*"));
  }
}
