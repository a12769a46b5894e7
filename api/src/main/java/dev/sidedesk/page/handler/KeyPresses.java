package dev.sidedesk.page.handler;

import dev.sidedesk.base.Key;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.client.Address;
import dev.sidedesk.page.script.FocusedField;

/** Presses keys in whatever has the page's focus. */
public record KeyPresses(PageContext context) {
  public void press(Keys keys) {
    ActionSettler settler = context.beginAction();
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
      context.input().press(key.equals(new Key("a", Key.CTRL)) ? new Key("a", Key.SHORTCUT) : key);
      if (Address.MAC && key.modifiers() == Key.CTRL && key.name().matches("[cvxz]"))
        context
            .step()
            .reply()
            .say(
                "On macOS "
                    + key
                    + " is no editing shortcut. Use Mod for the platform's modifier.");
    }
    if (!secret) keys.texts().forEach(context.step()::allowRecording);
    context.step().did(keys.pastTense(secret) + ".", keys.pastTense(secret));
    settler.await();
  }
}
