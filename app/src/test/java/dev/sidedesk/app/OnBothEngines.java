package dev.sidedesk.app;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests of pages, each run once on either engine. */
@ParameterizedClass(name = "on {0}")
@ValueSource(strings = {"webview", "chromium"})
abstract class OnBothEngines extends WithDesk {
  @Parameter String engine;

  /** The second engine's tests get a project with nothing in it yet. */
  @AfterParameterizedClassInvocation
  static void renew() throws IOException {
    desk.close();
    desk = new TestDesk();
  }

  @BeforeEach
  void chooseEngine() {
    agent.engine = engine;
  }
}
