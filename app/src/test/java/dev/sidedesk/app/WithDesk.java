package dev.sidedesk.app;

import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Tests that share one headless desk, each as an owner of its own with a server of its own. */
abstract class WithDesk {
  static TestDesk desk;
  Agent agent;
  Site site;

  @BeforeAll
  static void startDesk() {
    desk = new TestDesk();
  }

  @AfterAll
  static void stopDesk() throws IOException {
    desk.close();
  }

  @BeforeEach
  void join() {
    agent = desk.agent();
    site = new Site();
  }

  @AfterEach
  void leave() {
    agent.finish();
    site.close();
  }
}
