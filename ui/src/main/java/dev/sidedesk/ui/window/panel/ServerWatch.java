package dev.sidedesk.ui.window.panel;

import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.os.Ports;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.ui.fx.Fx;
import okhttp3.HttpUrl;

/** Waits for a server to appear on a port of this machine where there was none. FX thread only. */
final class ServerWatch {
  private static final long LOOK_MILLIS = 500;

  private final Runnable onListening;
  private volatile int round;
  private int port;

  ServerWatch(Runnable onListening) {
    this.onListening = onListening;
  }

  /** The port of an address on this machine, with or without its scheme; 0 for any other. */
  static int localPort(String address) {
    HttpUrl url = HttpUrl.parse(address.contains("://") ? address : "http://" + address);
    return url != null && Loopback.isHost(url.host()) ? url.port() : 0;
  }

  /** Watches this port in place of the last; 0 for none. */
  void watch(int wanted) {
    if (wanted == port) return;
    port = wanted;
    int mine = round + 1;
    round = mine;
    if (wanted > 0) Thread.startVirtualThread(() -> await(wanted, mine));
  }

  private void await(int watched, int mine) {
    // A port that is open already failed for another reason, and would be tried for ever.
    for (boolean closed = false; mine == round; Spawn.pause(LOOK_MILLIS)) {
      if (!Ports.isOpen(watched)) closed = true;
      else if (closed) {
        Fx.after(
            LOOK_MILLIS,
            () -> {
              if (mine == round) onListening.run();
            });
        return;
      }
    }
  }
}
