package dev.sidedesk.tab;

import dev.sidedesk.call.Request;

/**
 * How an action that is made of other calls sends them: through the ceiling, their tabs' queues and
 * the person's control.
 */
public interface Route {

  /** Carries out a call, and puts its result or its failure in the reply of {@code nested}. */
  void perform(Request request, Call nested);
}
