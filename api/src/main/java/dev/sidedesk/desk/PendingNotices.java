package dev.sidedesk.desk;

import dev.sidedesk.comment.Comment;
import dev.sidedesk.comment.Comments;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Reply;
import dev.sidedesk.protocol.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What an owner's agent has not been told yet: the desk's notices, and the person's comments and
 * deeds.
 */
final class PendingNotices {
  private static final Logger LOG = LoggerFactory.getLogger(PendingNotices.class);
  private static final int DEEDS_KEPT = 200;
  private static final int DEEDS_TOLD = 12;

  private record PersonAction(String tab, Supplier<String> words) {}

  private final Comments comments;
  private final List<String> forEveryone;
  private final List<String> notices = new ArrayList<>();
  private final List<PersonAction> deeds = new ArrayList<>();
  private int heard;

  PendingNotices(Comments comments, List<String> forEveryone) {
    this.comments = comments;
    this.forEveryone = forEveryone;
  }

  synchronized void notice(String sentence) {
    notices.add(sentence);
  }

  synchronized void personDid(String tab, Supplier<String> words) {
    deeds.add(new PersonAction(tab, words));
    if (deeds.size() > DEEDS_KEPT) deeds.removeFirst();
  }

  /** How much of the news a reply carries. */
  enum Share {
    ALL,
    COMMENTS,
    NONE
  }

  /** Puts the news in a reply, and returns what must be told whether the reply arrived. */
  Consumer<Boolean> tell(Reply reply, Share share) {
    if (share == Share.NONE) return _ -> {};
    List<String> told = new ArrayList<>();
    List<PersonAction> done = new ArrayList<>();
    if (share == Share.ALL) {
      synchronized (this) {
        while (heard < forEveryone.size()) told.add(forEveryone.get(heard++));
        told.addAll(notices);
        done.addAll(deeds);
        notices.clear();
        deeds.clear();
      }
    }
    told.forEach(sentence -> reply.add(Reply.Section.DESK, sentence));
    List<Comment> unread = comments.takeUnread();
    unread.forEach(comment -> reply.add(Reply.Section.PERSON, comment.describe()));
    if (!unread.isEmpty() && !reply.fields().has("comments"))
      reply.fields().putArray("comments").addAll(unread.stream().map(Comment::json).toList());
    if (comments.hasUnread())
      reply.add(Reply.Section.PERSON, "More comments follow in the next reply.");
    summary(done).forEach(line -> reply.add(Reply.Section.PERSON, line));
    return arrived -> {
      try {
        comments.settle(unread, arrived);
      } catch (Failure notSaved) {
        LOG.warn("Comments stay unread: {}", notSaved.getMessage());
      }
      if (!arrived) putBack(told, done);
    };
  }

  private synchronized void putBack(List<String> told, List<PersonAction> done) {
    notices.addAll(0, told);
    deeds.addAll(0, done);
  }

  private static List<String> summary(List<PersonAction> done) {
    Map<String, List<String>> byTab = new LinkedHashMap<>();
    for (PersonAction deed : done) {
      List<String> list = byTab.computeIfAbsent(deed.tab(), _ -> new ArrayList<>());
      String words = deed.words().get();
      if (!words.isEmpty() && (list.isEmpty() || !list.getLast().equals(words))) list.add(words);
    }
    List<String> lines = new ArrayList<>();
    byTab.forEach((tab, list) -> {
      int skipped = Math.max(0, list.size() - DEEDS_TOLD);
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
