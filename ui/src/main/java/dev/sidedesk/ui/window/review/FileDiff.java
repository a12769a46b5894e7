package dev.sidedesk.ui.window.review;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.workflow.verify.Changes;
import dev.sidedesk.workflow.verify.Review;
import dev.sidedesk.workflow.verify.Verification;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TitledPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * One file's diff, in which each added line says whether it ran. Its rows are made when it is
 * opened.
 */
final class FileDiff extends TitledPane {
  private static final int LINES_AT_ONCE = 300;
  private static final int LINES_AT_FIRST = 36;
  private static final int FILES_AT_FIRST = 8;
  private static final int FILES_AT_ONCE = 40;

  private final Review.File file;
  private final ReviewComments comments;
  private final Consumer<Verification.Ran> showStep;
  private final VBox rows = styled(new VBox(), "diff");

  /** The files with lines that never ran come first, and as many are open as a glance takes in. */
  static Node of(
      List<Review.File> files, ReviewComments comments, Consumer<Verification.Ran> showStep) {
    VBox list = new VBox(8);
    addFiles(
        list,
        files.stream()
            .sorted(Comparator.comparing(each -> each.count(Review.State.UNRUN) == 0))
            .toList(),
        FILES_AT_FIRST,
        file -> new FileDiff(file, comments, showStep));
    return list;
  }

  private static void addFiles(
      VBox list, List<Review.File> files, int count, Function<Review.File, FileDiff> diffOf) {
    int lines = 0;
    for (Review.File file : files.subList(0, Math.min(files.size(), count))) {
      FileDiff diff = diffOf.apply(file);
      boolean open = lines < LINES_AT_FIRST && !file.name().startsWith(".sidedesk/");
      if (open) {
        diff.addRows(0, LINES_AT_FIRST);
        lines += file.lines().size();
      }
      diff.setExpanded(open);
      list.getChildren().add(diff);
    }
    if (files.size() > count)
      list.getChildren()
          .add(
              button(
                  "Show more of the other " + Text.count(files.size() - count, "file"),
                  () -> {
                    list.getChildren().removeLast();
                    addFiles(list, files.subList(count, files.size()), FILES_AT_ONCE, diffOf);
                  },
                  "flat",
                  "small"));
  }

  private FileDiff(Review.File file, ReviewComments comments, Consumer<Verification.Ran> showStep) {
    this.file = file;
    this.comments = comments;
    this.showStep = showStep;
    HBox head = row("head", label(file.name(), "strong"));
    BiConsumer<Long, Label> badge =
        (count, words) -> {
          words.setText(count + " " + words.getText());
          if (count > 0) head.getChildren().add(styled(words, "badge"));
        };
    badge.accept(file.count(Review.State.UNRUN), label("never ran", "errors"));
    badge.accept(file.count(Review.State.RAN), label("ran"));
    badge.accept(file.count(Review.State.UNMEASURED), label("not measured"));
    setGraphic(head);
    setAnimated(false);
    setExpanded(false);
    setContent(rows);
    styled(named(this, "Changes in " + file.name()), "dense", "file-diff");
    expandedProperty()
        .subscribe(open -> {
          if (open && rows.getChildren().isEmpty()) addRows(0, LINES_AT_ONCE);
        });
  }

  private void addRows(int from, int count) {
    int to = Math.min(file.lines().size(), from + count);
    for (int i = from; i < to; i++) rows.getChildren().add(rowOf(file.lines().get(i)));
    if (file.lines().isEmpty()) rows.getChildren().add(label("No lines to show", "muted"));
    if (to < file.lines().size())
      rows.getChildren()
          .add(
              button(
                  "Show more",
                  () -> {
                    rows.getChildren().removeLast();
                    addRows(to, LINES_AT_ONCE);
                  },
                  "flat",
                  "small"));
  }

  private Node rowOf(Review.Line marked) {
    Changes.Line line = marked.line();
    if (line.mark() == Changes.Mark.GAP) return row("gap", label("⋯", "muted", "number"));
    boolean removed = line.mark() == Changes.Mark.REMOVED;
    Label code =
        paragraph(
            (removed ? "- " : line.mark() == Changes.Mark.ADDED ? "+ " : "  ")
                + Text.cut(line.text().replace("\t", "  "), 400),
            "code");
    VBox whole = new VBox();
    Consumer<String> note =
        words -> whole.getChildren().add(paragraph("You: " + words, "line-comment"));
    Button comment =
        icon(
            Feather.MESSAGE_SQUARE,
            "Comment on " + file.name() + (removed ? " before" : "") + " line " + line.number(),
            () -> comments.onLine(file.name(), line, note));
    HBox row =
        row(
            line.mark().name().toLowerCase(Locale.ROOT),
            comment,
            label(removed ? "" : String.valueOf(line.number()), "muted", "number"),
            code,
            spring());
    Labeled state =
        switch (marked.state()) {
          case RAN -> linkTo(marked.step().orElseThrow(), line);
          case UNRUN -> label("never ran", "badge", "errors");
          case UNMEASURED -> unmeasured();
          case PLAIN -> label("");
        };
    state.setMinWidth(USE_PREF_SIZE);
    row.getChildren().add(state);
    whole.getChildren().add(styled(row, "diff-line"));
    if (!removed) comments.openAt(file.name(), line).forEach(note);
    return whole;
  }

  private static Label unmeasured() {
    Label words = label("not measured", "muted", "small-text");
    words.setTooltip(
        new Tooltip(
            "It is not known whether this line ran. Verify measures scripts and styles, but no templates."));
    return words;
  }

  private Hyperlink linkTo(Verification.Ran step, Changes.Line line) {
    Hyperlink link = styled(new Hyperlink("ran"), "small-text");
    link.setTooltip(new Tooltip(Wording.forPerson(step.step())));
    link.setOnAction(_ -> showStep.accept(step));
    return named(link, "Show the step that ran " + file.name() + " line " + line.number());
  }
}
