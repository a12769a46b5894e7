package dev.sidedesk.page.edit;

/** What the evidence so far says of one file. */
sealed interface Verdict {
  /** It runs. If the proof is not {@code sure}, the servers must also have come to rest. */
  record Live(boolean sure) implements Verdict {}

  /** The server has this version, and the page has not been rendered by it. */
  record Unrendered() implements Verdict {}

  /** An older version is in use. Where that is a server's module, only a restart changes it. */
  record Stale(String why, boolean needsRestart) implements Verdict {}

  /**
   * It is known of all that the page and its servers run which files it is made of, and this is
   * none.
   */
  record Unused() implements Verdict {}

  /**
   * Nothing shows which version is in use. {@code doubt} is what speaks against this one, or empty.
   */
  record Unknown(String doubt) implements Verdict {}
}
