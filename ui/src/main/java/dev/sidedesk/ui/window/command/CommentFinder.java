package dev.sidedesk.ui.window.command;

import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.comment.CommentBox;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.geometry.Pos;

/** Takes the person to a comment: in its tab, in a new page at its address, or by itself. */
public record CommentFinder(WindowCommands window, Owner owner) {
  public void show(Comment comment) {
    Optional<Tab> there =
        owner.tabs().stream()
            .filter(tab ->
                tab instanceof PageTab
                    ? comment.isAt(tab.detail())
                    : tab.id().equals(comment.tab()))
            .max(Comparator.comparing(tab -> tab.id().equals(comment.tab())));
    boolean ofPage =
        comment.tab().startsWith(Kind.BROWSER.prefix())
            || !(comment.subject().selector() + comment.subject().area()).isEmpty()
            || comment.place().matches("https?://\\S*|\\S*\\.html?");
    if (there.isPresent()) window.showComment(there.get(), comment);
    else if (!ofPage) showAlone(comment);
    else
      window
          .actions()
          .submit(
              owner,
              OpenRequest.page(
                  null, Interaction.of(StepSettings.DEFAULT, new Navigate(comment.place()))),
              reply ->
                  owner
                      .find(reply.tab())
                      .ifPresentOrElse(
                          tab -> window.showComment(tab, comment), () -> showAlone(comment)));
  }

  /** Shows a comment in a sheet, for when its page or terminal is gone. */
  private void showAlone(Comment comment) {
    AtomicReference<Runnable> close = new AtomicReference<>(() -> {});
    CommentBox box = CommentBox.of(comment, owner.comments(), owner, () -> close.get().run());
    close.set(window.actions().sheets().show(box, Pos.CENTER, false, () -> {}));
    box.focus();
  }
}
