package dev.sidedesk.workflow.flow;

import dev.sidedesk.base.Text;
import dev.sidedesk.page.PageProbe;
import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.Phrase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds what a page has done since a step began against what the step did when it was saved. */
record Comparison(
    PageProbe probe, Expectation expect, Collection<String> known, String textBefore) {
  Comparison(PageProbe probe, Expectation expect, Collection<String> known) {
    this(probe, expect, known, expect.more().isEmpty() ? "" : probe.text());
  }

  /** {@code settled} says that waiting longer cannot undo it. */
  record Difference(String words, boolean settled) {}

  static String describe(Effect failure, PageProbe probe) {
    return switch (failure) {
      case Effect.Requested request ->
          request.method()
              + " "
              + Text.cut(Varying.pathOf(request.address()), 100)
              + " → "
              + ((request.status() == 0 ? "" : request.status() + " ")
                      + Text.line(request.why(), 200))
                  .strip();
      case Effect.Threw thrown ->
          Text.line(thrown.message(), 200)
              + (probe.placeOf(thrown).isEmpty() ? "" : " at " + probe.placeOf(thrown));
      default -> throw new IllegalArgumentException(failure + " is no failure");
    };
  }

  /**
   * A missing picture, a console error or another site's trouble comes and goes, and is no reason
   * to fail.
   */
  static boolean isSerious(Effect effect, String page) {
    return switch (effect) {
      case Effect.Requested request ->
          request.status() >= 500
              && (Flow.originOf(request.address())
                      .replaceFirst(":\\d+$", "")
                      .equals(Flow.originOf(page).replaceFirst(":\\d+$", ""))
                  || Flow.originOf(page).isEmpty());
      case Effect.Threw thrown ->
          thrown.message().matches("(?s)Un(caught|handled)(?!.*ResizeObserver loop).*");
      default -> false;
    };
  }

  Optional<Difference> first() {
    List<Effect> effects = probe.effects();
    List<Difference> found = new ArrayList<>();
    expect
        .requests()
        .forEach(
            request -> compare(Expectation.Request.of(request), effects).ifPresent(found::add));
    effects.stream()
        .filter(effect ->
            isSerious(effect, probe.address()) && !known.contains(Varying.signatureOf(effect)))
        .findFirst()
        .ifPresent(failure ->
            found.add(
                new Difference("Before, nothing failed. Now: " + describe(failure, probe), true)));
    if (expect.url() instanceof String path
        && (probe.isLoading() || !Varying.isPath(probe.address(), path)))
      found.add(
          new Difference(
              "Before, it went to "
                  + path
                  + ". Now it is at "
                  + Varying.pathOf(probe.address())
                  + ".",
              false));
    if (found.isEmpty()) compareText().ifPresent(words -> found.add(new Difference(words, false)));
    return found.stream().min(Comparator.comparing(difference -> !difference.settled()));
  }

  private Optional<Difference> compare(Expectation.Request wanted, List<Effect> effects) {
    List<Effect.Requested> alike =
        effects.stream()
            .filter(Effect.Requested.class::isInstance)
            .map(Effect.Requested.class::cast)
            .filter(request ->
                request.method().equals(wanted.method())
                    && Varying.isPath(request.address(), wanted.path()))
            .toList();
    if (alike.stream().anyMatch(request -> request.status() == wanted.status()))
      return Optional.empty();
    String then =
        "Before, " + wanted.method() + " " + wanted.path() + " → " + wanted.status() + ". Now";
    return Optional.of(
        alike.isEmpty()
            ? new Difference(then + " no such request was answered.", false)
            : new Difference(
                then + ": " + describe(alike.getLast(), probe), alike.getLast().status() >= 500));
  }

  private Optional<String> compareText() {
    if (Stream.of(expect.text(), expect.more(), expect.announced(), expect.gone())
        .allMatch(List::isEmpty)) return Optional.empty();
    String text = probe.text();
    String seen = expect.gone().isEmpty() ? "" : probe.seenText();
    String said = text + "\n" + probe.announced();
    return Stream.of(
            expect.text().stream()
                .filter(each -> !new Phrase(each).isIn(said))
                .map(each -> "Before, " + Text.quote(each, 120) + " appeared. Now it does not."),
            expect.more().stream()
                .filter(
                    each -> new Phrase(each).countIn(text) <= new Phrase(each).countIn(textBefore))
                .map(each ->
                    "Before, " + Text.quote(each, 120) + " appeared once more. Now it does not."),
            expect.announced().stream()
                .filter(each -> !new Phrase(each).isIn(probe.announced()))
                .map(each ->
                    "Before, the page announced " + Text.quote(each, 120) + ". Now it does not."),
            expect.gone().stream()
                .filter(each -> new Phrase("*" + each + "*").isIn(seen))
                .map(each -> "Before, " + Text.quote(each, 120) + " went. Now it is still there."))
        .flatMap(differences -> differences)
        .findFirst();
  }
}
