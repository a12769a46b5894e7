package dev.sidedesk.ui.window.review;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.call.VerifyRequest;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.visit.Baselines;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.WorkQueue;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.workflow.verify.Review;
import dev.sidedesk.workflow.verify.Verification;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A project's last verdict, and what its agents have changed and done since it was last reviewed.
 */
public final class ReviewView extends VBox {
  /**
   * Nothing announces an edit, so git is asked while the view is shown, less often when all is
   * still.
   */
  private static final long ASK_MILLIS = 2000;

  private static final long STILL_MILLIS = 8000;

  private final WindowActions actions;
  private final WorkQueue queue = new WorkQueue().latestOnly();
  private final Label heading = label("", "strong");
  private final Button verify =
      button("Verify", () -> run(VerifyRequest.ALL, "Verifying…"), "accent");
  private final Button mark =
      button("Mark reviewed", () -> run(VerifyRequest.BASELINE, "Keeping the pages as they are…"));
  private final Label working = label("", "muted");
  private final VBox verdict = new VBox(10);
  private final VBox pages = new VBox(12);
  private final VBox changes = new VBox(8);
  private final StepTimeline timeline = new StepTimeline();
  private final ScrollPane scroll =
      scrolling(styled(new VBox(verdict, pages, timeline, changes), "review-body"));
  private final Map<Owner, String> underWay = new HashMap<>();
  private @Nullable Owner owner;
  private @Nullable Review review;
  private Optional<Activity.Row> latest = Optional.empty();
  private boolean warm;
  private long pause;
  private int round;

  public ReviewView(WindowActions actions, Runnable close) {
    this.actions = actions;
    styled(this, "review")
        .getChildren()
        .addAll(
            row(
                "toolbar",
                heading,
                spring(),
                working,
                verify,
                mark,
                icon(Feather.X, "Close the review", close)),
            scroll);
    named(this, "Review of the work").setOnMouseEntered(_ -> askIfResting());
  }

  /** Shows a project, or with null nothing. */
  public void refresh(@Nullable Owner project) {
    setVisible(project != null);
    if (!Objects.equals(project, owner)) {
      owner = project;
      review = null;
      Stream.of(verdict, pages, changes).forEach(part -> part.getChildren().clear());
      scroll.setVvalue(0);
      askNow();
    }
    shown(timeline, review != null);
    if (project == null) return;
    heading.setText("Review of " + project.label());
    working.setText(underWay.getOrDefault(project, ""));
    Stream.of(verify, mark).forEach(button -> button.setDisable(underWay.containsKey(project)));
    List<Activity.Row> rows = project.activity().unreviewed();
    timeline.refresh(rows);
    if (!latest.equals(rows.stream().findFirst())) askIfResting();
    latest = rows.stream().findFirst();
  }

  /** Builds one review unseen, since the first takes twice as long as any later one. */
  public void warmUp(Owner project) {
    if (warm) return;
    warm = true;
    Fx.after(
        ASK_MILLIS,
        () ->
            new WorkQueue()
                .ask(
                    () -> actions.desk().reviewOf(project),
                    found -> {
                      if (owner != null) return;
                      timeline.refresh(project.activity().unreviewed());
                      show(project, found);
                      applyCss();
                      layout();
                    }));
  }

  private void askIfResting() {
    if (pause > 2 * ASK_MILLIS) askNow();
  }

  private void askNow() {
    pause = ASK_MILLIS;
    ask(++round);
  }

  private void ask(int mine) {
    if (mine != round || !(owner instanceof Owner project)) return;
    queue.ask(
        () -> actions.desk().reviewOf(project),
        found -> {
          if (!project.equals(owner) || found.equals(review)) return;
          show(project, found);
          refresh(project);
        });
    Fx.after(pause, () -> ask(mine));
    pause = Math.min(STILL_MILLIS, pause + ASK_MILLIS / 2);
  }

  private void run(VerifyRequest request, String words) {
    Owner project = requireNonNull(owner);
    underWay.put(project, words);
    refresh(project);
    actions.submit(
        project,
        request,
        answer -> {
          underWay.remove(project);
          answer
              .failure()
              .filter(why -> !why.is(ErrorCode.VERIFY_FAILED))
              .ifPresent(why -> actions.warn(why.getMessage()));
          askNow();
          refresh(owner);
        });
  }

  private void show(Owner project, Review now) {
    Review before = review;
    review = now;
    ReviewComments comments = new ReviewComments(project, actions);
    verdict.getChildren().setAll(VerdictCard.of(now));
    if (before == null || !before.last().equals(now.last())) {
      List<Verification.PageChange> changed =
          now.last().stream()
              .flatMap(last -> last.pages().stream())
              .filter(page -> page.changed() || page.isBroken() || !page.doubts().isEmpty())
              .sorted(Comparator.comparing(page -> !page.isBroken()))
              .toList();
      pages
          .getChildren()
          .setAll(
              changed.stream()
                  .map(page -> new PageCard(page, new Baselines(project), comments))
                  .toList());
      if (!changed.isEmpty())
        pages.getChildren().addFirst(label("Pages that changed", "review-heading"));
      shown(pages, !changed.isEmpty());
    }
    if (before == null
        || !before.files().equals(now.files())
        || !before.problem().equals(now.problem())) {
      changes.getChildren().setAll(label("Code", "review-heading"));
      if (now.files().isEmpty())
        changes
            .getChildren()
            .add(
                paragraph(
                    now.problem().isEmpty()
                        ? "No file has changed."
                        : Wording.forPerson(now.problem()),
                    "muted"));
      changes.getChildren().add(FileDiff.of(now.files(), comments, this::showStep));
    }
  }

  private void showStep(Verification.Ran step) {
    Node row = timeline.reveal(step.time(), step.step());
    scroll.applyCss();
    scroll.layout();
    Node content = scroll.getContent();
    double hidden = content.getLayoutBounds().getHeight() - scroll.getViewportBounds().getHeight();
    if (hidden > 0)
      scroll.setVvalue(
          Math.clamp((content.sceneToLocal(row.localToScene(0, 0)).getY() - 120) / hidden, 0, 1));
  }
}
