package dev.sidedesk.app.harness;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests of pages, each run once on either engine. */
@ParameterizedClass(name = "on {0}")
@ValueSource(strings = {"webview", "chromium"})
public abstract class OnBothEngines extends WithDesk {
  @Parameter public String engine;

  /** The second engine's tests get a project with nothing in it yet. */
  @AfterParameterizedClassInvocation
  public static void renew() throws IOException {
    desk.close();
    desk = new TestDesk();
  }

  @BeforeEach
  public void chooseEngine() {
    agent.engine = engine;
  }
}
