package dev.sidedesk.ui.window.review;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.styled;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Text;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.ui.look.Wording;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What agents did, the latest first. Failures, commands and replays stand out, and the steps
 * between them fold.
 */
final class StepTimeline extends VBox {
  private static final int FEWEST_FOLDED = 3;

  /** The failures, and the commands and replays, that stand out at first. Earlier ones fold too. */
  private static final int MOST_OUTSTANDING = 5;

  private static final int UNFOLDED_AT_ONCE = 50;
  private static final Pattern NOTABLE =
      Pattern.compile(
          "(Ran (?!a script)|Replayed |Verified |Accepted the pages).*", Pattern.DOTALL);

  private final Set<Activity.Row> unfolded = new HashSet<>();
  private final Map<Activity.Row, Node> nodes = new HashMap<>();
  private List<Activity.Row> rows = List.of();
  private Optional<Activity.Row> revealed = Optional.empty();

  StepTimeline() {
    super(5);
  }

  /** A time of today alone, and an earlier one with its day. */
  static String timeOf(Instant time) {
    ZonedDateTime local = time.atZone(ZoneId.systemDefault());
    return DateTimeFormatter.ofPattern(
            local.toLocalDate().equals(LocalDate.now(local.getZone()))
                ? "HH:mm:ss"
                : "MMM d, HH:mm",
            Locale.ENGLISH)
        .format(local);
  }

  void refresh(List<Activity.Row> now) {
    if (now.equals(rows) && !getChildren().isEmpty()) return;
    rows = now;
    unfolded.retainAll(Set.copyOf(now));
    draw();
  }

  /** Unfolds and marks the step of a moment. One that was no agent's gets a row of its own. */
  Node reveal(long time, String words) {
    Activity.Row row =
        rows.stream()
            .filter(each -> each.time().toEpochMilli() == time)
            .findFirst()
            .orElse(new Activity.Row(Instant.ofEpochMilli(time), "", words, false, ""));
    revealed = Optional.of(row);
    draw();
    return requireNonNull(nodes.get(row));
  }

  private void draw() {
    nodes.clear();
    long failures = Activity.openFailures(rows);
    long earlier = rows.stream().filter(Activity.Row::failed).count() - failures;
    HBox head =
        row(
            "head",
            label("What happened", "review-heading"),
            label(
                Text.count(rows.size(), "step")
                    + (earlier == 0 ? "" : ", of which " + earlier + " failed before it passed"),
                "muted"));
    if (failures > 0) head.getChildren().add(label(failures + " failed", "badge", "errors"));
    getChildren().setAll(head);
    Set<Activity.Row> shown = new HashSet<>(unfolded);
    revealed.ifPresent(shown::add);
    rows.stream().filter(Activity.Row::failed).limit(MOST_OUTSTANDING).forEach(shown::add);
    rows.stream()
        .filter(row -> !row.failed() && NOTABLE.matcher(row.words()).matches())
        .limit(MOST_OUTSTANDING)
        .forEach(shown::add);
    List<Activity.Row> routine = new ArrayList<>();
    for (Activity.Row row :
        Stream.concat(rows.stream(), revealed.stream())
            .distinct()
            .sorted(Comparator.comparing(Activity.Row::time).reversed())
            .toList()) {
      if (!shown.contains(row)) {
        routine.add(row);
        continue;
      }
      addRoutine(List.copyOf(routine));
      routine.clear();
      add(row);
    }
    addRoutine(routine);
  }

  private void addRoutine(List<Activity.Row> steps) {
    if (steps.size() < FEWEST_FOLDED) {
      steps.forEach(this::add);
      return;
    }
    long failed = steps.stream().filter(Activity.Row::failed).count();
    getChildren()
        .add(
            row(
                "step",
                time(steps.getFirst()),
                new FontIcon(Feather.CHEVRON_RIGHT),
                button(
                    Text.count(steps.size(), "step")
                        + (failed == 0 ? " that worked" : ", of which " + failed + " failed"),
                    () -> {
                      steps.stream()
                          .filter(step -> failed == 0 || step.failed())
                          .limit(UNFOLDED_AT_ONCE)
                          .forEach(unfolded::add);
                      draw();
                    },
                    "tool",
                    failed == 0 ? "muted" : "problem",
                    "fold")));
  }

  private void add(Activity.Row step) {
    VBox words =
        new VBox(paragraph(Wording.forPerson(step.words()), step.failed() ? "strong" : "plain"));
    if (!step.why().isEmpty())
      words.getChildren().add(paragraph(Wording.forPerson(step.why()), "problem"));
    HBox row =
        styled(
            row("step", time(step), new FontIcon(step.failed() ? Feather.X : Feather.CHECK), words),
            step.failed() ? "bad" : "plain");
    if (revealed.equals(Optional.of(step))) styled(row, "revealed");
    nodes.put(step, row);
    getChildren().add(row);
  }

  private static Label time(Activity.Row step) {
    Label time = label(timeOf(step.time()), "muted");
    time.setMinWidth(time.getText().length() > 8 ? 96 : 62);
    return time;
  }
}
