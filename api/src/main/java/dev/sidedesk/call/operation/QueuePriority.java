package dev.sidedesk.call.operation;

/** How a call treats the earlier calls on its tab, from the most patient to the least. */
public enum QueuePriority {
  /** The call runs after all earlier ones. */
  IN_ORDER,
  /** The call overtakes another connection's call that is only waiting. */
  PASSING,
  /** The call overtakes any call that is only waiting, since its purpose is to end that wait. */
  INTERRUPTING
}
