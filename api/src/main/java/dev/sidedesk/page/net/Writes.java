package dev.sidedesk.page.net;

import java.io.IOException;

/**
 * Whether a WebView's document has sent a server anything but GETs. One that has cannot be run
 * again on another engine.
 */
public final class Writes {
  private boolean sent;
  private boolean refusing;

  synchronized void newDocument() {
    sent = false;
  }

  /** Notes a write that is about to leave, or refuses it. */
  synchronized void admit() throws IOException {
    if (refusing) throw new IOException("the tab is moving to the other engine");
    sent = true;
  }

  /** Refuses every write from now until {@link #allow}, unless one was sent already. */
  public synchronized boolean refuseIfNoneSent() {
    refusing = !sent;
    return refusing;
  }

  public synchronized void allow() {
    refusing = false;
  }
}
