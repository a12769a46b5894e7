package dev.sidedesk.desk.owner;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.record.comment.Comments;
import dev.sidedesk.record.history.StepLog;
import dev.sidedesk.record.history.StepRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What an owner's agent has not been told yet: the desk's notices, and the person's comments and
 * steps.
 */
public final class PendingNotices {
  private static final int STEPS_TOLD = 12;

  private final Owner owner;
  private final List<String> forEveryone;
  private final List<String> notices = new ArrayList<>();

  private int heard;

  PendingNotices(Owner owner, List<String> forEveryone) {
    this.owner = owner;
    this.forEveryone = forEveryone;
  }

  synchronized void notice(String sentence) {
    notices.add(sentence);
  }

  synchronized boolean isEmpty() {
    return notices.isEmpty() && !owner.steps().hasUntold() && !owner.comments().hasUnread();
  }

  /** How much of what is pending a reply carries. */
  public enum Share {
    ALL,
    COMMENTS,
    NONE
  }

  /** Puts what is pending in a reply, and returns what must be told whether the reply arrived. */
  public Consumer<Boolean> tell(Reply reply, Share share) {
    if (share == Share.NONE) return _ -> {};
    List<String> told = new ArrayList<>();
    StepLog.UntoldSteps done =
        share == Share.ALL
            ? owner.steps().takeUntold()
            : new StepLog.UntoldSteps(List.of(), () -> {});
    if (share == Share.ALL) {
      synchronized (this) {
        while (heard < forEveryone.size()) told.add(forEveryone.get(heard++));
        told.addAll(notices);
        notices.clear();
      }
    }
    told.forEach(sentence -> reply.add(Reply.Section.DESK, sentence));
    Comments comments = owner.comments();
    List<Comment> unread = comments.takeUnread();
    unread.forEach(comment -> reply.add(Reply.Section.PERSON, comment.describe()));
    if (!unread.isEmpty() && !reply.fields().has("comments"))
      reply.fields().set("comments", Json.array(unread, Comment::json));
    if (comments.hasUnread())
      reply.add(Reply.Section.PERSON, "More comments follow in the next reply.");
    summary(done.steps()).forEach(line -> reply.add(Reply.Section.PERSON, line));
    return arrived -> {
      try {
        comments.settle(unread, arrived);
      } catch (Failure notSaved) {
        notice("Comments that you were given will come again. " + notSaved.getMessage());
      }
      if (!arrived) putBack(told, done);
    };
  }

  private synchronized void putBack(List<String> told, StepLog.UntoldSteps done) {
    notices.addAll(0, told);
    done.putBack().run();
  }

  private static List<String> summary(List<StepRecord> done) {
    Map<String, List<String>> byTab = new LinkedHashMap<>();
    for (StepRecord step : done) {
      List<String> list = byTab.computeIfAbsent(step.tab(), _ -> new ArrayList<>());
      String words = step.words();
      if (!words.isEmpty() && (list.isEmpty() || !list.getLast().equals(words))) list.add(words);
    }
    List<String> lines = new ArrayList<>();
    byTab.forEach((tab, list) -> {
      int skipped = Math.max(0, list.size() - STEPS_TOLD);
      if (!list.isEmpty())
        lines.add(
            "In "
                + tab
                + " the person "
                + (skipped > 0 ? "did " + Text.count(skipped, "earlier thing") + ", then " : "")
                + String.join("; ", list.subList(skipped, list.size()))
                + ".");
    });
    return lines;
  }
}
