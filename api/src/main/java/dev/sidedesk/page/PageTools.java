package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.operation.Inspect;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Operation;
import dev.sidedesk.call.operation.Script;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.report.Stacks;
import dev.sidedesk.page.state.ConsoleHistory;
import dev.sidedesk.page.state.PageState;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** A page's console, network list and inspector, for the person. */
public final class PageTools {
  /** One row of the network list. {@code millis} is negative while it is under way. */
  public record RequestRow(
      String id,
      String status,
      String method,
      String address,
      String type,
      long millis,
      boolean failed) {}

  private final PageTab tab;
  private final PageState page;
  private volatile Set<String> cleared = Set.of();

  PageTools(PageTab tab, PageState page) {
    this.tab = tab;
    this.page = page;
  }

  private ConsoleHistory history() {
    return page.log().history();
  }

  /** A value that changes whenever the console or the network list does. */
  public List<?> state() {
    return List.of(
        history().changes(),
        cleared,
        page.traffic().log().stream().map(Exchange::timedLine).toList());
  }

  /** The console's lines, each with its source. That may fetch a source map. */
  public List<ConsoleHistory.Line> console() {
    Stacks stacks = new Stacks(page.traffic(), tab.owner().root());
    return history().lines().stream()
        .map(line ->
            new ConsoleHistory.Line(
                line.number(),
                line.kind(),
                page.network().shown(line.text()),
                page.network().shown(String.join("\n", stacks.places(line.stack(), 3)))))
        .toList();
  }

  public void clearConsole() {
    history().clear();
  }

  public List<RequestRow> requests() {
    return page.traffic().log().stream()
        .filter(each -> !cleared.contains(each.id()))
        .map(this::rowOf)
        .toList();
  }

  private RequestRow rowOf(Exchange each) {
    String status =
        each.status() > 0
            ? "" + each.status()
            : each.hasFailed() ? "failed" : each.isAwaited() ? "waiting" : "cancelled";
    return new RequestRow(
        each.id(),
        status + (each.isMocked() ? " mocked" : ""),
        each.method(),
        page.network().shown(each.url().replaceFirst("(?<=://)[^/]*@", "")),
        each.type().replaceFirst(";.*", "").replaceFirst(".*/", ""),
        each.millis().orElse(-1),
        each.hasFailed());
  }

  /** A request's headers and bodies; empty once it has left the log. */
  public String details(RequestRow row) {
    return page.traffic().log().stream()
        .filter(each -> each.id().equals(row.id()))
        .findFirst()
        .map(each -> page.network().shown(each.details()).replaceFirst("^r\\d+ ", ""))
        .orElse("");
  }

  public void clearRequests() {
    cleared =
        page.traffic().log().stream().map(Exchange::id).collect(Collectors.toUnmodifiableSet());
  }

  /** Evaluates what the person entered. It and its result go into the console. */
  public CompletableFuture<Void> evaluate(String script) {
    history().add(ConsoleHistory.Kind.ENTERED, script, "");
    tab.person().noteInput();
    tab.owner().personDid(tab, () -> "ran a script in the console");
    return submit(new Script(script))
        .thenAccept(reply -> {
          JsonNode value = reply.json().path("value");
          reply
              .failure()
              .ifPresentOrElse(
                  why -> history().add(ConsoleHistory.Kind.ERROR, why.getMessage(), ""),
                  () ->
                      history()
                          .add(
                              ConsoleHistory.Kind.RESULT,
                              value.isMissingNode()
                                  ? "undefined"
                                  : value.isTextual() ? value.asText() : Json.write(value),
                              ""));
        });
  }

  /** An element's box, component and styles, or why they cannot be had. */
  public CompletableFuture<String> inspect(String ref) {
    return submit(new Inspect(ref, List.of()))
        .thenApply(reply ->
            reply.failure().map(Failure::getMessage).orElse(reply.json().path("output").asText()));
  }

  private CompletableFuture<FinishedReply> submit(Operation operation) {
    return tab.owner()
        .submit(
            new InteractRequest(
                tab.id(), Interaction.of(StepSettings.DEFAULT.withoutSnapshot(), operation)));
  }
}
