package dev.sidedesk.page;

import dev.sidedesk.base.Failure;
import dev.sidedesk.page.handler.PageText;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.script.Views;
import dev.sidedesk.page.state.PageLog;
import dev.sidedesk.page.state.PageState;
import dev.sidedesk.record.history.BodyFields;
import dev.sidedesk.record.history.CommentSteps;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.record.history.View;
import java.time.Instant;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a replay holds a page against, from a moment on. */
public final class PageProbe {
  /** Addresses of polling and telemetry, which say nothing of a step. */
  public static final Pattern BACKGROUND =
      Pattern.compile(
          "(?i)socket\\.io|sockjs|/(collect|track|analytics|telemetry|beacon|heartbeat|ping|poll|metrics|rum)\\b|__nextjs|hot-update");

  private static final Pattern CODE =
      Pattern.compile("\\.(m?[jt]sx?|vue|svelte)([?#]|$)|/@(id|vite|fs)/");

  private final PageTab tab;
  private final PageState page;
  private final Set<Exchange> earlierRequests;
  private final Set<PageLog.Item> earlierLines = Collections.newSetFromMap(new IdentityHashMap<>());
  private final long announcements;
  private final long dialogs;

  PageProbe(PageTab tab, PageState page, boolean fromStart) {
    this.tab = tab;
    this.page = page;
    earlierRequests = fromStart ? Set.of() : Set.copyOf(page.traffic().log());
    if (!fromStart) earlierLines.addAll(page.log().console());
    announcements = fromStart ? 0 : page.announcements().mark();
    dialogs = fromStart ? 0 : tab.dialogs().mark();
  }

  public String address() {
    return page.shownAddress();
  }

  /** A write that the page sent, with its answer. The body is empty where it was not kept. */
  public record Write(
      Effect.Requested request, boolean failed, Map<String, String> headers, String body) {}

  /** The writes since the load of the page that showed at a moment, oldest first. It may wait. */
  public List<Write> writesSince(Instant moment) {
    List<Exchange> log = page.traffic().log();
    long start =
        log.stream()
            .filter(each -> each.method().equals("GET") && each.type().contains("html"))
            .mapToLong(Exchange::time)
            .filter(time -> time <= moment.toEpochMilli())
            .max()
            .orElse(0);
    return log.stream()
        .filter(each -> each.time() >= start && !each.method().matches("GET|HEAD|OPTIONS"))
        .map(each ->
            new Write(
                new Effect.Requested(each.method(), each.url(), each.status(), "", each.isMocked()),
                each.hasFailed(),
                each.answerHeaders(),
                each.answerText()))
        .toList();
  }

  /** Whether the page has sent a message on a WebSocket since a moment, heartbeats aside. */
  public boolean hasSentMessageSince(Instant moment) {
    return page.traffic().writes().hasSentMessageSince(moment);
  }

  public boolean isLoading() {
    return page.document().loading;
  }

  /** Whether something that the page sent has no answer yet. */
  public boolean isWaiting() {
    return page.traffic().log().stream()
        .anyMatch(each ->
            each.isAwaited() && each.status() == 0 && !BACKGROUND.matcher(each.url()).find());
  }

  /** The requests that have been answered or have failed, and the exceptions. */
  public List<Effect> effects() {
    Stream<Effect> requests =
        page.traffic().log().stream()
            .filter(each ->
                !earlierRequests.contains(each)
                    && !each.isAwaited()
                    && (each.status() > 0 || each.hasFailed())
                    && !each.url().endsWith("/favicon.ico"))
            .map(each ->
                new Effect.Requested(
                    each.method(),
                    page.network().shown(each.url()),
                    each.status(),
                    each.hasFailed() ? each.why() : "",
                    each.isMocked()));
    Stream<Effect> thrown =
        page.log().console().stream()
            .filter(line -> !earlierLines.contains(line) && line.trouble())
            .map(line -> new Effect.Threw(line.text(), line.stack()));
    return Stream.concat(requests, thrown).toList();
  }

  /** The first place in the app's own code, or empty. */
  public String placeOf(Effect.Threw thrown) {
    return String.join(
        "", new Stacks(page.traffic(), tab.owner().root()).places(thrown.stack(), 1));
  }

  /** The text that a person can see or scroll to. */
  public String seenText() {
    return tab.host().live().map(frames -> PageText.of(frames).text()).orElse("");
  }

  public String announced() {
    return page.announcements().since(announcements);
  }

  /** What the page shows; empty while it cannot be read. */
  public Optional<View> view() {
    try {
      return tab.isClosed()
          ? Optional.empty()
          : tab.host().live().flatMap(frames -> Views.whole(frames, address()));
    } catch (Failure failure) {
      if (hasClosedItself()) return Optional.empty();
      throw failure;
    }
  }

  public boolean hasClosedItself() {
    return page.document().closedItself;
  }

  /** The messages of its dialogs. */
  public String dialogs() {
    return tab.dialogs().since(dialogs);
  }

  /** What its writes held, of those whose body was kept. */
  public List<Effect.Sent> sent() {
    return page.traffic().log().stream()
        .filter(each -> !earlierRequests.contains(each) && !each.sentText().isEmpty())
        .map(each ->
            new Effect.Sent(
                each.method(), page.network().shown(each.url()), BodyFields.of(each.sentText())))
        .toList();
  }

  /** Whether the page is loading, or is fetching a script. */
  public boolean isFetchingCode() {
    return isLoading() || code().anyMatch(Exchange::isAwaited);
  }

  /** The id of the last request for a document or a script; empty if there was none. */
  public String lastCode() {
    return code().reduce((_, later) -> later).map(Exchange::id).orElse("");
  }

  private Stream<Exchange> code() {
    Exchange document = page.traffic().navigation();
    return page.traffic().log().stream()
        .filter(each ->
            (each.equals(document) || each.isScript() || CODE.matcher(each.url()).find())
                && !BACKGROUND.matcher(each.url()).find());
  }

  /** The person's steps that a comment on this page would follow from. */
  public List<StepRecord> stepsBehindComment() {
    return CommentSteps.of(
        tab.owner().steps(),
        tab.id(),
        page.traffic().navigation() instanceof Exchange load
            ? Instant.ofEpochMilli(load.time())
            : Instant.EPOCH);
  }

  public boolean hasUnreadBody(String method) {
    return page.traffic().log().stream()
        .anyMatch(each ->
            !earlierRequests.contains(each)
                && each.method().equals(method)
                && each.hasUnreadBody());
  }
}
