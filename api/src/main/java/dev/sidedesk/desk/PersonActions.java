package dev.sidedesk.desk;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.comment.Comment;
import dev.sidedesk.comment.Comments;
import dev.sidedesk.operation.Interaction;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Activity;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.QueueSlot;
import dev.sidedesk.tab.Tab;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The actions that reach the person: showing, asking, the window's size, and comments. */
final class PersonActions {
  private PersonActions() {}

  static void show(Action.Show show, Owner owner, Tab tab, Front front, Call call) {
    front.show(tab);
    if (show.ask() == null) {
      tab.did(call, tab.id() + " is in front of the person.", "Showed this tab", null);
      return;
    }
    Deadline deadline =
        Deadline.in(requireNonNullElse(show.timeout(), Call.LONG_SECONDS))
            .less(call.slot().queuedNanos());
    String answer =
        ask(
            new Question(tab, Text.cut(show.ask(), 1000), false, new CompletableFuture<>()),
            owner,
            deadline,
            call);
    call.reply().fields().put("value", answer);
    call.reply()
        .add(
            Reply.Section.PERSON,
            answer.isEmpty()
                ? "The person pressed Done."
                : "The person answered: " + Text.quote(answer, Comments.MOST_CHARACTERS));
    new StepRunner(owner, tab, Interaction.LOOK, call).run();
  }

  /** Returns only if the person allows it in the window. No call can answer for them. */
  static void approve(
      Tab tab, String words, Owner owner, Front front, Deadline deadline, Call call) {
    front.show(tab);
    Call asking = call.part();
    // No look may start the tab's engine before the person has decided on its profile.
    asking.setSlot(QueueSlot.NONE);
    asking.guard(() -> {
      if (tab.isClosed()) throw owner.missing(tab.id());
    });
    if (!ask(new Question(tab, words, true, new CompletableFuture<>()), owner, deadline, asking)
        .equals(Question.ALLOW))
      throw new Failure(
          ErrorCode.DECLINED, "The person did not allow that, so nothing was copied or opened.");
  }

  private static String ask(Question question, Owner owner, Deadline deadline, Call call) {
    var _ = question.answer().thenRun(owner.personActed()::fire);
    owner.questions().add(question);
    owner.log(
        new Activity(
            Instant.now(),
            question.tab().id(),
            "Asked: " + Text.line(question.words(), 100),
            null,
            null));
    try {
      if (!call.whileWaiting(
          () -> owner.personActed().await(call, deadline, question.answer()::isDone)))
        throw new Failure(
            ErrorCode.TIMEOUT,
            "The person did not answer within "
                + deadline
                + ". Ask again with a longer \"timeout\", or go on without.");
      return question.answer().join();
    } finally {
      owner.questions().remove(question);
      owner.changed();
    }
  }

  static void resize(Size wanted, Front front, Call call) {
    call.check();
    Size asked = wanted.within(new Size(640, 400), new Size(8000, 8000), "The window");
    Size took = front.resize(asked);
    call.reply()
        .say(
            "The window is "
                + took
                + (took.equals(asked) ? "." : ", as much as the screen allows."));
  }

  static void comments(Action.Comments action, Owner owner, Call call) {
    call.check();
    Comments comments = owner.comments();
    if (action.id() != null) {
      Comment comment = comments.get(action.id());
      Optional<PageTab> there =
          owner.tabs().stream()
              .filter(tab -> tab instanceof PageTab && comment.isAt(tab.detail()))
              .max(Comparator.comparing(tab -> tab.id().equals(comment.tab())))
              .map(PageTab.class::cast);
      byte[] after =
          action.resolve()
              ? there
                  .flatMap(page -> Optional.ofNullable(page.pictureOf(page.subjectHere(comment))))
                  .orElse(null)
              : null;
      if (action.resolve() && after == null && comment.tab().startsWith(Kind.BROWSER.prefix()))
        call.reply()
            .say(
                there.isEmpty()
                    ? "There is no after picture, since no tab is at the comment's address."
                    : "No after picture could be taken.");
      there
          .<Tab>map(page -> page)
          .or(() -> owner.find(comment.tab()))
          .ifPresent(tab -> tab.askAttention("The agent answered comment " + comment.number()));
      comments.answer(comment.id(), action.reply(), action.resolve(), after);
      String done = (action.resolve() ? "Resolved " : "Answered ");
      call.reply().say(done + comment.id() + ".");
      owner.log(
          new Activity(
              Instant.now(), comment.tab(), done + "comment " + comment.number(), null, null));
    }
    if (action.waitSeconds() != null) {
      Deadline deadline = Deadline.in(action.waitSeconds());
      if (!owner.personActed().await(call, deadline, comments::hasUnread))
        call.reply().say("No new comment came in " + deadline + ".");
    }
    List<Comment> open = comments.open();
    call.reply().fields().putArray("comments").addAll(open.stream().map(comments::json).toList());
    call.reply()
        .say(
            open.isEmpty()
                ? "No comments are open."
                : "Open: "
                    + String.join(", ", open.stream().map(Comment::id).toList())
                    + ". Answer with id, reply and resolve.");
    if (action.id() == null && action.waitSeconds() == null) {
      open.stream()
          .filter(comment -> !comment.isUnread())
          .forEach(comment -> call.reply().add(Reply.Section.PERSON, comments.describe(comment)));
    }
  }
}
