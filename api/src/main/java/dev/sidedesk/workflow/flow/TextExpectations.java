package dev.sidedesk.workflow.flow;

import dev.sidedesk.record.history.Effect;
import dev.sidedesk.record.history.Phrase;
import dev.sidedesk.record.history.View;
import dev.sidedesk.security.secret.CredentialShapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses which of one step's changes to the page's view a replay expects again. Each has held in
 * the recording.
 */
final class TextExpectations {
  private static final int MOST_ON_SAME_PAGE = 6;
  private static final int MOST_ON_NEW_PAGE = 3;
  private static final int MOST_GONE = 3;
  private static final int MOST_IN_ORDER = 5;
  static final int LONGEST = 120;
  static final Pattern PASSING =
      Pattern.compile(
          "(?i)loading|saving|sending|please wait|connecting|running|busy|starting|…|\\.\\.\\.");

  /** A number that is no price. */
  private static final Pattern COUNT =
      Pattern.compile("(?<![\\w\\p{Sc}.,])\\d+(?![.,]?\\d|\\w| ?\\p{Sc})");

  /** Such a number, and the word that it counts, without a plural's ending. */
  private static final Pattern COUNTED =
      Pattern.compile("(" + COUNT + ")(?:( \\p{L}{2,}?)s?(?!\\p{L}))?");

  /**
   * What a step was.
   *
   * @param types whether it entered text, which reveals items and adds none
   * @param wrote whether it sent data
   * @param replaces whether it did so with PUT or PATCH, so that a second run may change nothing
   * @param elsewhere whether it was done in another tab
   */
  record Trigger(
      boolean types, boolean loads, boolean wrote, boolean replaces, boolean elsewhere) {}

  final SequencedSet<String> text = new LinkedHashSet<>();
  final SequencedSet<String> more = new LinkedHashSet<>();
  final SequencedSet<String> kept = new LinkedHashSet<>();
  final SequencedSet<String> gone = new LinkedHashSet<>();
  final List<NumberChange> numbers = new ArrayList<>();
  final Map<String, String> values = new LinkedHashMap<>();
  final List<String> order = new ArrayList<>();

  private final Expectations flow;
  private final Trigger cause;
  private final Set<String> changedShapes = new HashSet<>();

  TextExpectations(Expectations flow, Trigger cause) {
    this.flow = flow;
    this.cause = cause;
  }

  /** Expects what was waited for, which also tells a replay how long to wait. */
  void addAwaited(Timeline.Observed observed) {
    for (Effect.Awaited wait : observed.awaited()) {
      ViewChange change = observed.change().orElse(null);
      String phrase =
          flow.masked(
              wait.gone() && change != null
                  ? Phrase.partOf(change.before().text(), wait.text()).text()
                  : wait.text());
      if (phrase.replace("*", "").isBlank()) continue;
      Phrase awaited = new Phrase(phrase);
      // As a text, one that was there before would hold at once, and check nothing.
      boolean repeated =
          !wait.gone()
              && change != null
              && change.more(phrase).equals(Verdict.HELD)
              && awaited.isIn(change.baseline().text());
      if (repeated) text.remove(phrase);
      boolean covered =
          Stream.of(
                  numbers.stream().map(NumberChange::to),
                  more.stream(),
                  kept.stream(),
                  text.stream())
              .flatMap(lines -> lines)
              .anyMatch(awaited::isIn);
      if (covered && !wait.gone()) continue;
      if (wait.gone()) {
        if (change == null || !(change.gone(phrase) instanceof Verdict.Differs)) gone.add(phrase);
      } else if (change == null) text.add(phrase);
      else if (repeated) more.add(phrase);
      else if (awaited.isIn(change.now().text()) || !awaited.isIn(change.now().textWithFields()))
        text.add(phrase);
      else
        change.now().fields().stream()
            .filter(field -> awaited.isIn(field.getValue()))
            .forEach(field -> values.putIfAbsent(flow.masked(field.getKey()), "*" + phrase + "*"));
    }
  }

  void addChanges(ViewChange change, Timeline.Observed observed) {
    View settled = observed.settled();
    Set<String> passing =
        change.now().beyond(settled).stream().map(View.Line::text).collect(Collectors.toSet());
    Predicate<View.Line> lasting =
        line ->
            line.text().length() <= LONGEST
                && !PASSING.matcher(line.text()).find()
                && !passing.contains(line.text())
                && (!observed.disturbed() || isOwn(line))
                && (line.inItem() || line.prominent() || !flow.timeline().isRestless(line.text()));
    List<View.Line> came = change.now().beyond(change.baseline()).stream().filter(lasting).toList();
    List<View.Line> went = change.baseline().beyond(change.now());
    if (!observed.disturbed()) addNumbers(change, came, went);
    if (change.isComparable() && !cause.types()) addItems(change, came, went);
    // A list may be fetched again only after the step has ended.
    if (change.isComparable() && cause.wrote() && more.isEmpty())
      addItems(
          new ViewChange(change.before(), change.baseline(), settled),
          settled.beyond(change.now()).stream()
              .filter(line -> flow.echoes(line.text()))
              .filter(lasting)
              .toList(),
          change.baseline().beyond(settled));
    if (cause.loads() || !ViewChange.samePage(change.before(), change.now()))
      flow.added().keySet().stream()
          .filter(line ->
              flow.echoes(line)
                  && change.isComparable()
                  && !more.contains(line)
                  && change.kept(line).equals(Verdict.HELD))
          .limit(MOST_GONE)
          .forEach(kept::add);
    addTexts(change, change.now().beyond(change.before()).stream().filter(lasting).toList());
    if (!ViewChange.samePage(change.before(), change.now()) || cause.elsewhere()) return;
    if (!cause.types()) addValues(change, settled);
    if (cause.loads() || observed.disturbed()) return;
    addGone(change, went, !came.isEmpty());
    addOrder(change, settled);
  }

  /** Whether a line that came cannot be from another's write, or was also this step's. */
  private boolean isOwn(View.Line line) {
    if (flow.echoes(line.text())) return cause.wrote();
    return !line.inItem() && !line.text().matches(".*\\d.*");
  }

  private void addNumbers(ViewChange change, List<View.Line> came, List<View.Line> went) {
    for (NumberChange found : new NumberChanges(flow, cause).in(change, came, went)) {
      numbers.add(found);
      Stream.of(found.to(), flow.masked(found.to()), flow.masked(found.from()))
          .map(NumberChange::shapeOf)
          .forEach(changedShapes::add);
    }
  }

  /**
   * What the step added to a list must come once more, however many of them earlier runs have left.
   */
  private void addItems(ViewChange change, List<View.Line> came, List<View.Line> went) {
    boolean grew = items(change.now()).size() > items(change.baseline()).size();
    for (View.Line line : came) {
      boolean staysInField =
          change.now().fields().stream()
              .anyMatch(
                  field -> field.getValue().length() > 2 && line.text().contains(field.getValue()));
      boolean entry =
          flow.echoes(line.text())
              && !line.prominent()
              && !line.inItem()
              && !cause.replaces()
              && !staysInField
              // A total may come to what was entered, and still is no item.
              && went.stream()
                  .noneMatch(old ->
                      NumberChange.shapeOf(old.text()).equals(NumberChange.shapeOf(line.text())));
      boolean extended = entry && went.stream().anyMatch(old -> line.text().contains(old.text()));
      boolean inserted =
          line.inItem()
              ? grew
                  || (cause.wrote()
                      && !cause.replaces()
                      && !staysInField
                      && flow.echoes(line.text()))
              : entry
                  && (went.size() < came.size()
                      || change.baseline().text().contains(line.text())
                      || went.stream()
                          .anyMatch(old ->
                              old.text().matches("(?i)no\\b.*|.*\\b(empty|nothing|yet)\\b.*")));
      if (!(inserted || extended) || more.size() == MOST_ON_SAME_PAGE) continue;
      String phrase =
          extended
              ? flow.echoIn(line.text()).orElseThrow()
              : withoutCounts(flow.masked(line.text()), cause.wrote() || cause.elsewhere());
      if (!isTelling(phrase)
          || !change.more(phrase).equals(Verdict.HELD)
          || ((cause.elsewhere() || cause.loads()) && !flow.echoes(phrase))) continue;
      more.add(phrase);
      changedShapes.add(NumberChange.shapeOf(flow.masked(line.text())));
      if (cause.wrote() || flow.echoes(phrase))
        flow.added().put(phrase, isAtTop(line, change) ? "first" : "last");
    }
  }

  private static List<String> items(View view) {
    return view.lines().stream().filter(View.Line::inItem).map(View.Line::text).toList();
  }

  /** Whether older items follow a new line directly, and none is just above it. */
  private static boolean isAtTop(View.Line line, ViewChange change) {
    List<View.Line> lines = change.now().lines();
    List<View.Line> came = change.now().beyond(change.baseline());
    Predicate<Stream<View.Line>> olderItem =
        side -> side.takeWhile(View.Line::inItem).anyMatch(each -> !came.contains(each));
    int at = lines.indexOf(line);
    return olderItem.test(lines.stream().skip(at))
        && !olderItem.test(lines.subList(0, at).reversed().stream());
  }

  private void addTexts(ViewChange change, List<View.Line> came) {
    boolean arrived = cause.loads() || !ViewChange.samePage(change.before(), change.now());
    Set<String> counts =
        numbers.stream()
            .flatMap(each -> COUNT.matcher(each.to()).results())
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    came.stream()
        .filter(line -> !changedShapes.contains(NumberChange.shapeOf(flow.masked(line.text()))))
        // The rows of a page that was arrived at are the database's, not the step's.
        .filter(
            line -> flow.echoes(line.text()) || !(cause.elsewhere() || (arrived && line.inItem())))
        .sorted(
            Comparator.comparingInt(
                line -> line.prominent() ? 0 : flow.echoes(line.text()) ? 1 : 2))
        .map(line ->
            withoutCounts(
                flow.masked(line.text()),
                flow.writes()
                    && (arrived
                        || line.inItem()
                        || line.text().contains("%")
                        || (cause.wrote()
                            && COUNT
                                .matcher(line.text())
                                .results()
                                .anyMatch(count -> counts.contains(count.group()))))))
        .filter(phrase -> isTelling(phrase) && change.text(phrase).equals(Verdict.HELD))
        .distinct()
        .limit(arrived ? MOST_ON_NEW_PAGE : MOST_ON_SAME_PAGE)
        .forEach(text::add);
  }

  private void addGone(ViewChange change, List<View.Line> went, boolean replaced) {
    went.stream()
        // A message may have gone by its own timer.
        .filter(line ->
            line.text().length() <= LONGEST
                && !PASSING.matcher(line.text()).find()
                && (!line.prominent() || (replaced && !cause.types())))
        .filter(line ->
            !changedShapes.contains(NumberChange.shapeOf(flow.masked(line.text())))
                && (line.inItem() || !flow.timeline().isRestless(line.text())))
        .sorted(Comparator.comparing(line -> !flow.echoes(line.text())))
        .map(line -> withoutCounts(flow.masked(line.text()), flow.writes()))
        .filter(phrase -> isTelling(phrase) && change.gone(phrase).equals(Verdict.HELD))
        .distinct()
        .limit(MOST_GONE)
        .forEach(gone::add);
  }

  /** The first lines that stand elsewhere among those that stayed, as after a sort or a drag. */
  private void addOrder(ViewChange change, View settled) {
    List<String> earlier = uniqueLines(change.before());
    List<String> later = uniqueLines(change.now());
    earlier.retainAll(Set.copyOf(later));
    later.retainAll(Set.copyOf(earlier));
    int first =
        IntStream.range(0, later.size())
            .filter(i -> !later.get(i).equals(earlier.get(i)))
            .findFirst()
            .orElse(-1);
    if (first < 0) return;
    int last =
        IntStream.range(0, later.size())
            .filter(i -> !later.get(i).equals(earlier.get(i)))
            .max()
            .orElseThrow();
    List<String> moved = later.subList(first, last + 1);
    // The line that led before is kept, wherever it has gone.
    List<String> texts =
        moved.stream()
            .filter(
                line -> moved.indexOf(line) < MOST_IN_ORDER - 1 || line.equals(earlier.get(first)))
            .map(flow::masked)
            .toList();
    if (ViewChange.inOrder(texts, change.now())
        && ViewChange.inOrder(texts, settled)
        && !ViewChange.inOrder(texts, change.before())) order.addAll(texts);
  }

  private List<String> uniqueLines(View view) {
    Map<String, Long> counts =
        view.lines().stream()
            .map(View.Line::text)
            .collect(
                Collectors.groupingBy(line -> line, LinkedHashMap::new, Collectors.counting()));
    counts
        .entrySet()
        .removeIf(line ->
            line.getValue() > 1
                || line.getKey().length() > LONGEST
                || !line.getKey().matches(".*\\p{L}.*"));
    return new ArrayList<>(counts.keySet());
  }

  private void addValues(ViewChange change, View settled) {
    for (Map.Entry<String, String> field : change.now().fields()) {
      Predicate<View> once =
          view ->
              view.fields().stream().filter(other -> other.getKey().equals(field.getKey())).count()
                  == 1;
      String label = flow.masked(field.getKey());
      String value = flow.masked(field.getValue());
      if (isTelling(label)
          && value.length() <= LONGEST
          && !value.equals("*")
          // What a load fills in is the database's.
          && (value.isEmpty() || !cause.loads())
          && once.test(change.before())
          && once.test(change.now())
          && settled.fields().contains(field)
          && !changedShapes.contains(NumberChange.shapeOf(label + ": " + value))
          && !CredentialShapes.isLabel(label)
          && values.size() < MOST_ON_SAME_PAGE
          && change.value(label, value).equals(Verdict.HELD)) values.put(label, value);
    }
  }

  /**
   * Leaves out the numbers that were not entered, where they may be ids or totals of the
   * database's.
   */
  String withoutCounts(String phrase, boolean stored) {
    if (!stored) return phrase;
    return COUNTED
        .matcher(phrase)
        .replaceAll(count ->
            flow.typed().stream()
                    .anyMatch(each -> each.contains(count.group(1)) && phrase.contains(each))
                ? "$0"
                : count.group(2) == null ? "*" : "*$2*");
  }

  /** Whether a text that was announced is expected in another way already. */
  boolean covers(String said) {
    return Stream.of(text.stream(), more.stream())
            .flatMap(lines -> lines)
            .anyMatch(line -> new Phrase(line).isIn(said))
        || changedShapes.stream().anyMatch(NumberChange.shapeOf(said)::contains);
  }

  static boolean isTelling(String phrase) {
    return phrase.matches(".*\\p{L}.*\\p{L}.*")
        || phrase.matches("[\\p{Sc}\\d., ]*\\p{Sc}[\\d., ]*");
  }
}
