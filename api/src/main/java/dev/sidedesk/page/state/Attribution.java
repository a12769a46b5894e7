package dev.sidedesk.page.state;

import dev.sidedesk.base.Deadline;

/** Whose doing a page's next dialog, chooser or navigation most likely is. */
public final class Attribution {
  private static final double PERSONS_SECONDS = 2;

  private volatile Deadline persons = Deadline.in(0);

  public void personActs() {
    persons = Deadline.in(PERSONS_SECONDS);
  }

  public void agentActs() {
    persons = Deadline.in(0);
  }

  public boolean isPersons() {
    return !persons.passed();
  }
}
