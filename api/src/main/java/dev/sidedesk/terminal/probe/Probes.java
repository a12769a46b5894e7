package dev.sidedesk.terminal.probe;

import dev.sidedesk.client.Address;
import dev.sidedesk.tab.TabOwner;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** Each owner's {@link ServerProbes}. */
public final class Probes {
  private final Address address;
  private final Map<TabOwner, ServerProbes> byOwner = new ConcurrentHashMap<>();

  public Probes(Address address) {
    this.address = address;
  }

  public ServerProbes of(TabOwner owner) {
    return byOwner.computeIfAbsent(owner, _ -> new ServerProbes(address, owner));
  }

  /** Closes the socket of an owner that has no tabs. */
  public void forget(TabOwner owner) {
    try {
      if (byOwner.remove(owner) instanceof ServerProbes probes) probes.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(Probes.class).warn("The probes' socket stays open", e);
    }
  }
}
