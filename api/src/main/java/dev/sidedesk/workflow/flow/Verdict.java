package dev.sidedesk.workflow.flow;

/** How one expectation stands. */
sealed interface Verdict {
  Verdict HELD = new Held();

  record Held() implements Verdict {}

  /** It held before the step already, and so proves nothing. */
  record NoCheck(String what) implements Verdict {}

  /**
   * It does not hold.
   *
   * @param settled whether waiting longer cannot undo that
   */
  record Differs(String words, boolean settled) implements Verdict {}

  static Verdict of(boolean held, String otherwise) {
    return held ? HELD : new Differs(otherwise, false);
  }
}
