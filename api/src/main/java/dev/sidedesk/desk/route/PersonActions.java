package dev.sidedesk.desk.route;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.CommentsRequest;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.ShowRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.Question;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.QueueSlot;
import dev.sidedesk.tab.Tab;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The actions that reach the person: showing, asking, the window's size, and comments. */
final class PersonActions {
  private PersonActions() {}

  static void show(ShowRequest show, Owner owner, Tab tab, DeskWindow window, Call call) {
    window.show(tab);
    if (show.ask() == null) {
      tab.did(call, tab.id() + " is in front of the person.", "Showed this tab");
      return;
    }
    Deadline deadline =
        call.deadline()
            .renewed(requireNonNullElse(show.timeout(), StepSettings.LONG_SECONDS))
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
      Tab tab, String words, Owner owner, DeskWindow window, Deadline deadline, Call call) {
    window.show(tab);
    Call asking = call.part();
    // No look may start the tab's engine before the person has decided on its profile.
    asking.setSlot(QueueSlot.NONE);
    Deadline whileOpen =
        deadline.guardedBy(() -> {
          if (tab.isClosed()) throw owner.tabList().missing(tab.id());
        });
    if (!ask(new Question(tab, words, true, new CompletableFuture<>()), owner, whileOpen, asking)
        .equals(Question.ALLOW))
      throw new Failure(
          ErrorCode.DECLINED, "The person did not allow that, so nothing was copied or opened.");
  }

  private static String ask(Question question, Owner owner, Deadline deadline, Call call) {
    var _ = question.answer().thenRun(owner.personActed()::fire);
    owner.questions().add(question);
    StepRecord asked =
        StepRecord.note(question.tab().id(), "Asked: " + Text.line(question.words(), 100));
    owner.steps().add(asked);
    try {
      if (!call.whileWaiting(() -> owner.personActed().await(deadline, question.answer()::isDone)))
        throw new Failure(
            ErrorCode.TIMEOUT,
            "The person did not answer within "
                + deadline
                + ". Ask again with a longer \"timeout\", or go on without.");
      return question.answer().join();
    } catch (Failure unanswered) {
      owner.steps().noteFault(asked, Text.line(unanswered.getMessage(), 300));
      throw unanswered;
    } finally {
      owner.questions().remove(question);
      owner.changed();
    }
  }

  static void resize(Size wanted, Supplier<DeskWindow> window, Call call) {
    call.deadline().check();
    Size asked = wanted.within(new Size(640, 400), new Size(8000, 8000), "The window");
    Size took = window.get().resize(asked);
    call.reply()
        .say(
            "The window is "
                + took
                + (took.equals(asked) ? "." : ", as much as the screen allows."));
  }

  static void comments(CommentsRequest action, Owner owner, Call call) {
    call.deadline().check();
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
          .ifPresent(tab -> tab.askAttention(comment.answerNotice()));
      comments.answer(comment.id(), action.reply(), action.resolve(), after);
      String done = (action.resolve() ? "Resolved " : "Answered ");
      call.reply().say(done + comment.id() + ".");
      owner.steps().add(StepRecord.note(comment.tab(), done + "comment " + comment.number()));
    }
    if (action.waitSeconds() != null) {
      Deadline deadline = call.deadline().renewed(action.waitSeconds());
      if (!owner.personActed().await(deadline, comments::hasUnread))
        call.reply().say("No new comment came in " + deadline + ".");
    }
    List<Comment> open = comments.open();
    call.reply().fields().set("comments", Json.array(open, Comment::json));
    if (open.isEmpty()) call.reply().say("No comments are open.");
    else
      call.reply()
          .say(
              "Open: "
                  + Text.join(", ", open, Comment::id)
                  + ". Answer with id, reply and resolve.");
    if (action.id() == null && action.waitSeconds() == null) {
      open.stream()
          .filter(comment -> !comment.isUnread())
          .forEach(comment -> call.reply().add(Reply.Section.PERSON, comment.describe()));
    }
  }
}
