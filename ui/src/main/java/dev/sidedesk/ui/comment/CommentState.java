package dev.sidedesk.ui.comment;

import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.TabOwner;
import java.util.Locale;

/** Where a comment stands, in words for the person. */
public enum CommentState {
  NO_AGENT("No agent here"),
  WAITING("Waiting for the agent"),
  SEEN("Seen by the agent"),
  ANSWERED("Answered"),
  RESOLVED("Resolved");

  private final String words;

  CommentState(String words) {
    this.words = words;
  }

  public static CommentState of(Comment comment, TabOwner project) {
    if (comment.resolved()) return RESOLVED;
    if (!comment.isUnread()) return comment.thread().getLast().fromPerson() ? SEEN : ANSWERED;
    return project instanceof Owner owner && !owner.waker().hasAgent() ? NO_AGENT : WAITING;
  }

  public String words() {
    return words;
  }

  public String styleClass() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
