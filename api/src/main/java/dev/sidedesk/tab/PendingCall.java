package dev.sidedesk.tab;

import dev.sidedesk.call.Caller;
import dev.sidedesk.call.FinishedReply;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** A call that has its place in line, and the answer that it will get. */
public record PendingCall(Call call, CompletableFuture<FinishedReply> answer) {
  /** A call that is answered without running. */
  public static PendingCall answered(Caller caller, FinishedReply answer) {
    return new PendingCall(new Call(caller), CompletableFuture.completedFuture(answer));
  }

  /** This call, with a change made to its answer on the way out. */
  public PendingCall map(UnaryOperator<FinishedReply> change) {
    return new PendingCall(call, answer.thenApply(change));
  }
}
