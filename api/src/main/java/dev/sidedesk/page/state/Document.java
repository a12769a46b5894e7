package dev.sidedesk.page.state;

import dev.sidedesk.base.Signal;
import java.util.concurrent.atomic.AtomicInteger;

/** Where a tab's top frame stands: its address and title, and whether a load is under way. */
public final class Document {
  public volatile String url = "about:blank";
  public volatile String title = "";

  /** The address that the document was loaded from, before its scripts changed it. */
  public volatile String loadedUrl = "about:blank";

  /**
   * The address and title of a page that a new engine could not load. They stand for the blank page
   * until another loads.
   */
  public volatile String unloadedUrl = "";

  public volatile String unloadedTitle = "";

  /** How often the page has objected to being left, and been heeded. */
  public final AtomicInteger stays = new AtomicInteger();

  /** From the start of a load until its document is parsed, or it fails. */
  public volatile boolean loading;

  /** How many documents the tab has had. */
  public final AtomicInteger count = new AtomicInteger();

  /**
   * Until when the project's edits have been held against the tab, in the system's milliseconds.
   */
  public volatile long editsChecked = System.currentTimeMillis();

  /** In words, what is typed or open in the document, and would go with it. */
  public volatile String holds = "";

  /** What went with a document, at a time in the system's milliseconds. */
  public record Lost(String what, long time) {}

  public volatile Lost lost = new Lost("", 0);

  public final Crossings crossings = new Crossings();

  public final Signal changed = new Signal();

  /** Whether the page called {@code window.close()}. */
  public volatile boolean closedItself;

  /** The address that the tab stands for. */
  public String address() {
    return unloadedUrl.isEmpty() ? url : unloadedUrl;
  }
}
