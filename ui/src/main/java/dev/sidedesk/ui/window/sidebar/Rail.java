package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import javafx.scene.control.ContentDisplay;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What is left of the sidebar while it is hidden: the way back, and the inbox. */
public final class Rail extends VBox {
  private final InboxButton inbox;

  public Rail(WindowCommands window) {
    inbox = new InboxButton(window);
    inbox.setContentDisplay(ContentDisplay.TOP);
    styled(this, "rail")
        .getChildren()
        .addAll(
            icon(
                Feather.SIDEBAR, "Show the sidebar", () -> window.perform(Shortcut.TOGGLE_SIDEBAR)),
            inbox);
  }

  public void refresh(int waiting) {
    inbox.setCount(waiting);
  }
}
