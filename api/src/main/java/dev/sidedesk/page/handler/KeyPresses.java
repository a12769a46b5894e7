package dev.sidedesk.page.handler;

import dev.sidedesk.base.Key;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.page.script.FocusedField;

/** Presses keys in whatever has the page's focus. */
public record KeyPresses(PageContext context) {
  public PageResult press(Keys keys, ActionSettler settler) {
    boolean secret = false;
    for (int i = 0; i < keys.keys().size(); i++) {
      if (i > 0) settler.rendered();
      Key key = keys.keys().get(i);
      // An earlier key, such as Tab, may have moved the focus into a password field.
      secret =
          secret
              || (Keys.isText(key)
                  && FocusedField.of(context.frames())
                      .filter(field -> field.text() == null)
                      .isPresent());
      // Agents mean "select all" by it, while on macOS it goes to the line's start.
      Key pressed = key.equals(new Key("a", Key.CTRL)) ? new Key("a", Key.SHORTCUT) : key;
      if (context
          .unlessClosedItself(() -> {
            context.input().press(pressed);
            return true;
          })
          .isEmpty()) break;
    }
    if (!secret) keys.texts().forEach(context.step()::allowRecording);
    return new PageResult.Pressed(keys, secret);
  }
}
