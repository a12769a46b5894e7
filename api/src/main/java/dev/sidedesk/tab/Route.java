package dev.sidedesk.tab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Reply;

/**
 * How an action that is made of other calls sends them: through the ceiling, their tabs' queues and
 * the person's control.
 */
@Internal
public interface Route {
  /**
   * Carries out a call, and puts its result or its failure in the part's reply, which it returns.
   */
  Reply perform(ObjectNode request, Call part);
}
