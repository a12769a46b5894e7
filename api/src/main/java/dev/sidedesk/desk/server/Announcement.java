package dev.sidedesk.desk.server;

import dev.sidedesk.base.Json;
import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.PendingCall;
import dev.sidedesk.workflow.wake.Waker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a host's hook is told of the comments that wait for its agent. They stay unread until a
 * reply carries them.
 */
public final class Announcement {
  private Announcement() {}

  /**
   * Takes the waiting comments; the answer's text is empty where there are none. {@code waking}
   * says that the hook would start a turn.
   */
  public static PendingCall to(Caller caller, boolean waking, Owners owners) {
    Owner own = owners.acquire(caller);
    Map<Owner, List<Comment>> taken = new LinkedHashMap<>();
    try {
      owners
          .all()
          .forEach(
              owner -> taken.put(owner, owner.waker().takeFor(caller, owner.equals(own), waking)));
      own.waker().check();
    } finally {
      owners.release(own);
    }
    taken.values().removeIf(List::isEmpty);
    String text =
        taken.isEmpty()
            ? ""
            : Waker.message(taken.values().stream().flatMap(List::stream).toList());
    FinishedReply answer =
        new FinishedReply(
            Json.object().put("text", owners.secrets().learn(caller.env()).filter().text(text)),
            arrived -> {
              if (!arrived) taken.forEach((owner, comments) -> owner.waker().putBack(comments));
            });
    return PendingCall.answered(caller, answer);
  }
}
