package dev.sidedesk.app.harness;

import dev.sidedesk.base.Text;
import java.io.IOException;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests of pages, each run once on either engine, in an empty project. */
@ParameterizedClass(name = "on {0}")
@ValueSource(strings = {"webview", "chromium"})
public abstract class OnBothEngines extends WithDesk {
  @Parameter public String engine;

  @Override
  protected Agent newAgent() throws IOException {
    desk.newProject();
    Agent joined = desk.agent(owner());
    joined.engine = engine;
    return joined;
  }

  /** The name of the owner of a test that is about to run. */
  String owner() {
    return "owner-" + Text.token();
  }
}
