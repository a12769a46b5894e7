package dev.sidedesk.app.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.app.harness.OnBothEngines;
import dev.sidedesk.app.harness.ViteApp;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ViteTest extends OnBothEngines {
  @Test
  void aReactAppIsDrivenEditedAndDiagnosed() throws IOException {
    ViteApp.open(desk, agent).says("heading \"First heading\"", "button \"Order\" [disabled]");
    agent.click("button \"Count\"").ok().says("Count 1");
    agent.type("textbox \"Name\"", "Ada").ok().omits("[disabled]");

    ViteApp.edit(desk, "First heading", "Second heading");
    agent.act("`wait_for`:`Second heading`,`timeout`:30").ok().says("Count 1", "= \"Ada\"");

    agent
        .click("button \"Explode\"")
        .says("no such basket", "src/App.jsx:" + ViteApp.lineOf(desk, "no such basket"))
        .omits("react-dom");
    agent
        .click("button \"Order\"")
        .says("→ 500", "could not save", "database is locked: orders.db");

    ViteApp.edit(desk, "</main>", "</mane>");
    assertThat(agent.act("`wait_match`:`(?i)closing tag`,`timeout`:30").ok().text())
        .contains("App.jsx");
  }
}
