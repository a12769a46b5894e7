package dev.sidedesk.call.operation;

/** How a call treats the earlier calls on its tab, from the most patient to the least. */
public enum QueuePriority {
  /** It runs after all of them. */
  IN_ORDER,
  /** It gets past another connection's call that is only waiting. */
  PASSING,
  /** It gets past any call that is only waiting, since its point is to end that wait. */
  INTERRUPTING
}
