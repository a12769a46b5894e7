package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.iconic;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowCommands;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** Opens the inbox, and shows how much waits there. */
final class InboxButton extends Button {
  InboxButton(WindowCommands window) {
    iconic(this, Feather.INBOX, Shortcut.INBOX.tip())
        .setOnAction(_ -> window.perform(Shortcut.INBOX));
    styled(this, "inbox-button");
  }

  void setCount(int count) {
    named(this, count == 0 ? "Inbox" : "Inbox, " + count + " waiting")
        .setText(count == 0 ? "" : "" + count);
    pseudoClassStateChanged(PseudoClass.getPseudoClass("filled"), count > 0);
  }
}
