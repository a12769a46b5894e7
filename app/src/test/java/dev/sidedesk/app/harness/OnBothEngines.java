package dev.sidedesk.app.harness;

import dev.sidedesk.base.Text;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests of pages, each run once on either engine. */
@ParameterizedClass(name = "on {0}")
@ValueSource(strings = {"webview", "chromium"})
public abstract class OnBothEngines extends WithDesk {
  @Parameter public String engine;

  @Override
  protected Agent newAgent() {

    Agent joined = desk.agent(owner());
    joined.engine = engine;
    return joined;
  }

  /** The name of the owner of a test that is about to run. */
  String owner() {
    return "owner-" + Text.token();
  }
}
