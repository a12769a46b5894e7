package dev.sidedesk.page.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.page.script.Hit;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the line at which an element was written. A framework's own word for it may be off, so it
 * is held against the file, and left out rather than given wrong.
 *
 * @param documentTime when the page was loaded, in the system's milliseconds
 */
record ElementSource(Stacks stacks, long documentTime) {
  /** The start of a compiled element, or the note of its position with which it ends. */
  private static final Pattern COMPILED =
      Pattern.compile("\\bjsxDEV\\)?\\(|lineNumber: (\\d+),\\s+columnNumber: (\\d+)");

  Optional<Stacks.Place> of(List<Hit.Origin> origins) {
    return origins.stream().flatMap(origin -> of(origin).stream()).findFirst();
  }

  private Optional<Stacks.Place> of(Hit.Origin origin) {
    if (origin.file().isEmpty())
      // React keeps an element's first stack through hot updates, and the code that it points into
      // is gone.
      return stacks
          .ownPlaces(origin.stack())
          .findFirst()
          .map(place -> place.line() == 0 || isEdited(place) ? searched(place, origin) : place)
          .or(() -> returnedByOwner(origin));
    Stacks.Place noted = stacks.locate(origin.file(), "", null).at(origin.line());
    if (origin.column() == 0) return Optional.of(noted);
    Stacks.Place place = throughSourceMap(origin).orElse(noted);
    return Optional.of(
        place.file() == null
                || lineAt(place)
                    .contains("<" + (origin.tag().matches("[a-z].*") ? origin.tag() : ""))
            ? place
            : searched(place, origin));
  }

  /**
   * The place of the element that a component returns, found by the component's code among the
   * page's modules.
   */
  private Optional<Stacks.Place> returnedByOwner(Hit.Origin origin) {
    if (origin.owner().isEmpty()) return Optional.empty();
    Pattern returned =
        Pattern.compile(
            "(?:return|=>)\\s*(?:/\\*[^*]*\\*/\\s*)?(\\w*jsxDEV\\(\\s*\"?"
                + Pattern.quote(origin.tag())
                + "\"?,)");
    List<Integer> calls =
        returned.matcher(origin.owner()).results().map(call -> call.start(1)).toList();
    return stacks
        .loads()
        .filter(load ->
            load.isRoutine()
                && load.content()
                    .filter(code -> new String(code, UTF_8).contains(origin.owner()))
                    .isPresent())
        .map(load -> stacks.served(load.url()))
        .filter(module -> module.text().contains(origin.owner()))
        .findFirst()
        .flatMap(module ->
            placeOf(
                module.text().indexOf(origin.owner()) + (calls.isEmpty() ? 0 : calls.getFirst()),
                module))
        .map(place -> calls.size() == 1 ? place : searched(place, origin));
  }

  private Optional<Stacks.Place> placeOf(int offset, Stacks.Served module) {
    return stacks.placeIn(
        module,
        (int) module.text().chars().limit(offset).filter(c -> c == '\n').count() + 1,
        offset - module.text().lastIndexOf('\n', offset));
  }

  private boolean isEdited(Stacks.Place place) {
    return place.file() instanceof Path file && file.toFile().lastModified() > documentTime;
  }

  private static List<String> linesOf(Stacks.Place place) {
    return Optional.ofNullable(place.file()).flatMap(SourceFiles::textOf).stream()
        .flatMap(String::lines)
        .toList();
  }

  private static String lineAt(Stacks.Place place) {
    return linesOf(place).stream().skip(Math.max(0, place.line() - 1)).findFirst().orElse("");
  }

  /**
   * Version 4 of Vite's React plugin adds lines to a file before its JSX is compiled, so the
   * compiler notes other positions than the file's. The source map has the true ones.
   */
  private Optional<Stacks.Place> throughSourceMap(Hit.Origin origin) {
    String baseName = origin.file().replaceFirst(".*/", "/");
    return stacks
        .loads()
        .filter(load -> load.isRoutine() && load.url().replaceFirst("\\?.*", "").endsWith(baseName))
        .map(load -> stacks.served(load.url()))
        .filter(module -> module.text().contains('"' + origin.file() + '"'))
        .findFirst()
        .flatMap(module -> startOf(origin, module.text()).flatMap(at -> placeOf(at, module)))
        .filter(place -> place.line() > 0);
  }

  /**
   * The offset of the call that ends with an origin's position. Calls and their ends nest as
   * brackets do.
   */
  private static Optional<Integer> startOf(Hit.Origin origin, String code) {
    Deque<Integer> open = new ArrayDeque<>();
    for (Matcher token = COMPILED.matcher(code); token.find(); ) {
      if (token.group(1) == null) open.push(token.start());
      else if (open.poll() instanceof Integer start
          && token.group(1).equals("" + origin.line())
          && token.group(2).equals("" + origin.column())) return Optional.of(start);
    }
    return Optional.empty();
  }

  /** The place at the file's only line that opens such an element, or else with no line. */
  private static Stacks.Place searched(Stacks.Place place, Hit.Origin origin) {
    List<String> lines = linesOf(place);
    Pattern opening = Pattern.compile("<" + Pattern.quote(origin.tag()) + "(?![\\w.-])");
    List<Integer> all =
        IntStream.range(0, lines.size())
            .filter(i -> !origin.tag().isEmpty() && opening.matcher(lines.get(i)).find())
            .boxed()
            .toList();
    Pattern withClass =
        Pattern.compile(
            opening + "[^<>]*className=[\"']" + Pattern.quote(origin.className()) + "[\"']");
    List<Integer> found =
        all.size() == 1
            ? all
            : all.stream().filter(i -> withClass.matcher(lines.get(i)).find()).toList();
    return place.at(found.size() == 1 ? found.getFirst() + 1 : 0);
  }
}
