package dev.sidedesk.page.edit;

/** What the evidence so far says of one file. */
sealed interface Verdict {
  Verdict UNUSED = new Unused();

  record Live() implements Verdict {}

  /** More evidence is on its way. {@code why} says what, should the time run out. */
  record Pending(String why) implements Verdict {}

  /** The page has an older version, and nothing is about to change that. A reload may. */
  record Stale(String why) implements Verdict {}

  record Broken(String error) implements Verdict {}

  record Unused() implements Verdict {}

  /** Nothing that the page receives shows the file's version. */
  record Unknown() implements Verdict {}
}
