package dev.sidedesk.page;

import dev.sidedesk.tab.Signal;
import java.util.concurrent.atomic.AtomicInteger;

/** Where a tab's top frame stands: its address and title, and whether a load is under way. */
final class Document {
  volatile String url = "about:blank";
  volatile String title = "";

  /** From the start of a load until its document is parsed, or it fails. */
  volatile boolean loading;

  /** How many documents the tab has had. */
  final AtomicInteger count = new AtomicInteger();

  final Signal changed = new Signal();
}
