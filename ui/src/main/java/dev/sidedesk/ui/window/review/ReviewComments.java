package dev.sidedesk.ui.window.review;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.visit.Baselines;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.comment.CommentBox;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.workflow.verify.Changes;
import dev.sidedesk.workflow.verify.Verification;
import dev.sidedesk.workflow.verify.VerifyReport;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.geometry.Pos;

/**
 * Takes the person's comment on a line of the diff or on a picture. It reaches the agent as any
 * comment does.
 */
record ReviewComments(Owner owner, WindowActions actions) {

  /** The words of the open comments on a line. */
  List<String> openAt(String file, Changes.Line line) {
    return owner.comments().open().stream()
        .filter(comment -> comment.place().equals(file + ":" + line.number()))
        .map(comment -> comment.thread().getFirst().text())
        .toList();
  }

  /** {@code sent} gets the words, on the FX thread, once they are saved. */
  void onLine(String file, Changes.Line line, Consumer<String> sent) {
    String place = file + ":" + line.number();
    String text =
        (line.mark() == Changes.Mark.REMOVED ? "(removed) " : "")
            + Text.cut(line.text().strip(), 2000);
    ask(
        place,
        words -> {
          owner
              .comments()
              .add(
                  Comment.REVIEW,
                  place,
                  new Comment.Subject("", "", "", place, "", text),
                  words,
                  null,
                  Comment.Origin.NONE);
          Fx.later(() -> sent.accept(words));
        });
  }

  void onPicture(Verification.PageChange page, Path picture, String size, Box area) {
    String box = "%.0f,%.0f,%.0f,%.0f".formatted(area.x(), area.y(), area.width(), area.height());
    ask(
        VerifyReport.nameOf(page),
        words ->
            owner
                .comments()
                .add(
                    Comment.REVIEW,
                    page.url(),
                    new Comment.Subject("", "the page at " + size, "", "", box, ""),
                    words,
                    Baselines.load(picture).map(Pictures::withinLimit).orElse(null),
                    Comment.Origin.NONE));
  }

  private void ask(String subject, Consumer<String> save) {
    AtomicReference<Runnable> close = new AtomicReference<>(() -> {});
    CommentBox box =
        new CommentBox(subject, (words, _) -> save.accept(words), () -> close.get().run());
    close.set(actions.sheets().show(box, Pos.CENTER, false, () -> {}));
    box.focus();
  }
}
