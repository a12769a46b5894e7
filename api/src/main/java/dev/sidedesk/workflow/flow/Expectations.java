package dev.sidedesk.workflow.flow;

import dev.sidedesk.page.PageProbe;
import dev.sidedesk.record.history.Effect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses which of a step's effects a replay expects again. {@code typed} is all that the flow
 * enters.
 */
record Expectations(Set<String> typed) {
  private static final int MOST_TEXTS = 3;
  private static final int MOST_REQUESTS = 4;
  private static final Pattern PASSING =
      Pattern.compile(
          "(?i)loading|saving|sending|please wait|connecting|running|busy|starting|…|\\.\\.\\.");

  Expectation of(RecordedStep step) {
    Optional<String> arrived =
        step.all(Effect.Navigated.class).stream()
            .map(Effect.Navigated::address)
            .reduce((_, later) -> later);
    String url =
        arrived
            .map(Varying::inPath)
            .filter(path -> step.has("url") || !path.equals(Varying.inPath(step.began().address())))
            .orElse(null);
    // What a page reads is often cached or polled, so only what it sends is expected.
    List<String> requests =
        step.all(Effect.Requested.class).stream()
            .filter(request ->
                !request.method().matches("GET|HEAD|OPTIONS")
                    && request.status() > 0
                    && !PageProbe.BACKGROUND.matcher(request.address()).find())
            .map(request ->
                request.method() + " " + Varying.inPath(request.address()) + " " + request.status())
            .distinct()
            .limit(MOST_REQUESTS)
            .toList();
    List<Effect.Awaited> awaited = step.all(Effect.Awaited.class);
    List<String> more =
        step.all(Effect.Repeated.class).stream()
            .map(repeated -> Varying.inText(repeated.text(), typed))
            .filter(each -> !each.replace("*", "").isBlank())
            .toList();
    Effect.Shown shown =
        step.all(Effect.Shown.class).stream()
            .reduce((_, later) -> later)
            .orElse(new Effect.Shown(List.of(), List.of(), List.of()));
    // What was there before a wait ended may only have been on the way to it.
    boolean settled =
        awaited.isEmpty()
            && more.isEmpty()
            && !step.has("hover")
            && !step.has("scroll")
            && !step.has("size");
    Stream<String> echoes = shown.appeared().stream().filter(this::echoesTyped);
    Stream<String> others =
        shown.appeared().stream().limit(step.has("type") || !shown.prominent().isEmpty() ? 0 : 2);
    List<String> text =
        Stream.concat(
                awaitedIn(step),
                stable(
                        settled
                            ? Stream.of(shown.prominent().stream(), echoes, others)
                                .flatMap(lines -> lines)
                            : Stream.empty())
                    .limit(MOST_TEXTS))
            .distinct()
            .toList();
    List<String> announced =
        url != null || !(step.has("click") || step.has("keys")) || !text.isEmpty()
            ? List.of()
            : stable(
                    step.all(Effect.Announced.class).reversed().stream()
                        .limit(1)
                        .map(Effect.Announced::text))
                .filter(each -> each.length() <= 100)
                .toList();
    boolean nothingElse =
        settled
            && url == null
            && text.isEmpty()
            && announced.isEmpty()
            && step.has("click")
            && arrived.isEmpty();
    List<String> gone =
        Stream.concat(
                awaited.stream().filter(Effect.Awaited::gone).map(Effect.Awaited::text),
                stable(
                        shown.gone().stream()
                            .filter(line ->
                                nothingElse
                                    || (settled
                                        && arrived.isEmpty()
                                        && !step.has("type")
                                        && echoesTyped(line))))
                    .filter(line -> !line.contains("*"))
                    .limit(1))
            .toList();
    return new Expectation(
        url,
        requests,
        text,
        more,
        announced,
        gone,
        step.all(Effect.Checked.class).stream().map(Effect.Checked::on).findFirst().orElse(null));
  }

  /** Such a line is the flow's own data, and so its coming or going matters. */
  private boolean echoesTyped(String line) {
    return typed.stream().anyMatch(text -> text.length() > 2 && line.contains(text));
  }

  Stream<String> awaitedIn(RecordedStep step) {
    return step.all(Effect.Awaited.class).stream()
        .filter(wait -> !wait.gone())
        .map(wait -> Varying.inText(wait.text(), typed))
        .filter(each -> !each.replace("*", "").isBlank())
        .distinct();
  }

  private Stream<String> stable(Stream<String> lines) {
    return lines
        .filter(line -> !PASSING.matcher(line).find())
        .map(line -> Varying.inText(line, typed))
        .filter(line ->
            line.matches(".*\\p{L}.*\\p{L}.*") || line.matches("[\\p{Sc}\\d.,]*\\p{Sc}[\\d.,]*"))
        .distinct();
  }
}
