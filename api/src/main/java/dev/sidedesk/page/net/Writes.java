package dev.sidedesk.page.net;

import dev.sidedesk.base.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.regex.Pattern;

/**
 * What a document has sent a server beside GETs. On WebView, one that has sent anything cannot be
 * run again on another engine.
 */
public final class Writes {
  /** Heartbeats, and what a page tells its dev server. */
  private static final Pattern ROUTINE_MESSAGE =
      Pattern.compile(
          "(?is)\\d{1,2}(probe)?|.{0,60}\\b(ping|pong|heartbeat|vite:[\\w:-]+|client-[\\w-]+|span-end)\\b.*");

  private boolean sent;
  private volatile Instant lastMessage = Instant.EPOCH;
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

  /** Notes a message that the page sends on a WebSocket. */
  public void noteMessage(String text) {
    if (!ROUTINE_MESSAGE.matcher(Text.cut(text, 200)).matches()) lastMessage = Instant.now();
  }

  public boolean hasSentMessageSince(Instant moment) {
    return lastMessage.isAfter(moment);
  }
}
