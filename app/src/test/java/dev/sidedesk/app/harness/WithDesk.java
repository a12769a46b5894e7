package dev.sidedesk.app.harness;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/**
 * Tests that share their class's headless desk, each with an owner, an empty project and a server
 * of its own.
 */
@Tag("image")
public abstract class WithDesk {
  public static TestDesk desk;
  public Agent agent;
  public Site site;

  @BeforeAll
  public static void startDesk() {
    desk = new TestDesk();
  }

  @AfterAll
  public static void stopDesk() throws IOException {
    desk.close();
  }

  @BeforeEach
  public void join() throws IOException {
    desk.newProject();
    agent = newAgent();
    site = new Site();
  }

  /** Connects the agent of a test that is about to run. */
  protected Agent newAgent() {
    return desk.agent();
  }

  @AfterEach
  public void leave() {
    agent.finish();
    site.close();
  }
}
