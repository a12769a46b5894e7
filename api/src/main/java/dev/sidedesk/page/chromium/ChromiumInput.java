package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.page.engine.PageInput;
import dev.sidedesk.page.engine.ScriptCall;
import dev.sidedesk.page.state.AgentClipboard;

/** An agent's input to a Chromium page. */
record ChromiumInput(
    ChromiumEngine engine, Browser browser, InputDispatcher dispatcher, RemoteFrames remoteFrames)
    implements PageInput {
  @Override
  public void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    browser.used(engine);
    if (motion == Motion.MOVE) remoteFrames.awaitDrawn();
    dispatcher.pointer(motion, at, button, clicks, modifiers);
  }

  @Override
  public void wheel(Point at, double down) {
    remoteFrames.awaitDrawn();
    dispatcher.wheel(at, 0, down);
  }

  @Override
  public void press(Key key) {
    AgentClipboard clipboard = engine.events().clipboard();
    boolean pastes =
        (key.has(Key.SHORTCUT) && key.name().equalsIgnoreCase("v"))
            || (key.has(Key.SHIFT) && key.name().equals("Insert"));
    if (pastes && !browser.clipboardHolds(clipboard.text())) {
      ObjectNode contents =
          Json.object().put("text", clipboard.text()).put("html", clipboard.html());
      var _ = engine.call(engine.topFrame(), new ScriptCall("loadClipboard", contents, "", true));
    }
    dispatcher.press(key);
  }

  @Override
  public void insert(String text) {
    dispatcher.insert(text);
  }
}
