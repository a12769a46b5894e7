package com.sun.webkit.network;

import com.sun.webkit.Invoker;
import com.sun.webkit.WebPage;
import dev.sidedesk.ui.webview.PageLoad;

/**
 * Stands in for JavaFX's class, which would connect a worker's WebSocket to any host, past the
 * ceiling. This one connects to none. Frames have a WebSocket of ours.
 */
@SuppressWarnings("unused") // WebKit calls these by name.
final class SocketStreamHandle {
  private boolean disposed;

  private static SocketStreamHandle fwkCreate(
      String host, int port, boolean ssl, WebPage page, long data) {
    PageLoad.noteUnsupported(page, "a WebSocket in a worker");
    SocketStreamHandle handle = new SocketStreamHandle();
    Invoker.getInvoker()
        .postOnEventThread(() -> {
          try {
            if (!handle.disposed) twkDidFail(0, "WebView has no WebSocket in workers", data);
            if (!handle.disposed) twkDidClose(data);
          } catch (UnsatisfiedLinkError linux) {
            // That library cannot be told, so the socket stays connecting.
          }
        });
    return handle;
  }

  private int fwkSend(byte[] buffer) {
    return 0;
  }

  private void fwkClose() {}

  private void fwkNotifyDisposed() {
    disposed = true;
  }

  private static native void twkDidFail(int code, String description, long data);

  private static native void twkDidClose(long data);
}
