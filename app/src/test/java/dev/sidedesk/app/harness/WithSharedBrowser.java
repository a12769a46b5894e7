package dev.sidedesk.app.harness;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * Tests on both engines that share their class's Chromium, which halves their cost. On Chromium
 * they therefore share an owner: tab ids do not start at {@code w1}, so a test takes them from
 * {@link Agent#tab} or from replies. Cookies are emptied after each test, and storage is apart
 * because each test's site and project are origins of their own.
 *
 * <p>A test of what belongs to an owner, such as its list of tabs, its terminals, its clipboard or
 * its journal, extends {@link OnBothEngines} instead.
 */
public abstract class WithSharedBrowser extends OnBothEngines {
  private static final String OWNER = "sharing";

  /** Holds the blank tab that keeps Chromium running. Null until a test needs it. */
  private static Agent holder;

  @Override
  String owner() {
    if (!engine.equals("chromium")) return super.owner();
    if (holder == null) {
      Agent first = desk.agent(OWNER);
      first.engine = engine;
      first.open("about:blank").ok();
      holder = first;
    }
    return OWNER;
  }

  @BeforeEach
  public void followFirstPage() {
    agent.awaitsTab = true;
  }

  @Override
  @AfterEach
  public void leave() {
    if (!agent.owner.equals(OWNER)) {
      super.leave();
      return;
    }
    agent.closeTabs(agent.tabs().stream().filter(tab -> !tab.equals(holder.tab)).toList());
    agent.close();
    site.close();
    holder.act("`reset`:true").ok();
  }

  @AfterAll
  public static void releaseBrowser() {
    if (holder != null) holder.close();
    holder = null;
  }
}
