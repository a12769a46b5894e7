package dev.sidedesk.ui.window.review;

import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.workflow.verify.Review;
import dev.sidedesk.workflow.verify.Verification;
import dev.sidedesk.workflow.verify.VerifyReport;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The last verdict in the person's words, with each flow's result. */
final class VerdictCard {
  private VerdictCard() {}

  static Node of(Review review) {
    if (!(review.last().orElse(null) instanceof Verification last))
      return styled(
          new VBox(
              label("Not verified", "headline"),
              paragraph(
                  "Verify loads each page afresh, replays the flows, and finds changed code that never ran.",
                  "muted")),
          "verdict");
    HBox head =
        row(
            "head",
            label(
                switch (last.verdict()) {
                  case "passed" -> "Passed";
                  case "failed" -> "Failed";
                  default -> "Incomplete";
                },
                "headline"),
            label(StepTimeline.timeOf(Instant.ofEpochMilli(last.time())), "muted"));
    head.setSpacing(10);
    if (review.stale())
      head.getChildren().add(label("Out of date: files have changed since", "badge", "held"));
    VBox card =
        styled(
            new VBox(head),
            "verdict",
            review.stale() && !last.verdict().equals("failed") ? "stale" : last.verdict());
    reasons(last).forEach(reason -> card.getChildren().add(paragraph(reason)));
    card.getChildren().add(paragraph(new VerifyReport(last).summary(), "muted"));
    for (Verification.FlowResult flow : last.flows()) {
      boolean passed = flow.state().equals("passed");
      Label words =
          paragraph(
              passed
                  ? "The flow " + flow.name() + " passed"
                  : "The flow " + Wording.forPerson(Text.cut(flow.text(), 500)));
      card.getChildren()
          .add(
              styled(
                  row(
                      "deed",
                      new FontIcon(
                          passed
                              ? Feather.CHECK
                              : flow.state().equals("failed") ? Feather.X : Feather.MINUS),
                      words),
                  passed ? "good" : flow.state().equals("failed") ? "bad" : "plain"));
    }
    last.notes()
        .forEach(note ->
            card.getChildren()
                .add(
                    paragraph(
                        Wording.forPerson(note).replace("Call up, and", "Start the app, and"),
                        "muted",
                        "small-text")));
    return card;
  }

  private static List<String> reasons(Verification last) {
    List<String> reasons = new ArrayList<>();
    if (last.next().startsWith(Verification.FIX_THE_BUILD))
      reasons.add(
          "The build is broken." + last.next().substring(Verification.FIX_THE_BUILD.length()));
    List<String> broken =
        last.pages().stream()
            .filter(Verification.PageChange::isBroken)
            .map(VerifyReport::nameOf)
            .toList();
    if (!broken.isEmpty())
      reasons.add(
          Text.count(broken.size(), "page")
              + " broke: "
              + Text.line(String.join(", ", broken), 200));
    last.edits().stream()
        .filter(edit -> edit.state().equals("not_live"))
        .forEach(edit -> reasons.add("The app does not run the latest " + edit.path() + "."));
    int unrun = last.unrun().stream().mapToInt(file -> file.lines().size()).sum();
    if (unrun > 0) reasons.add(Text.count(unrun, "changed line") + " never ran.");
    return reasons;
  }
}
