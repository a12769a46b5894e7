package dev.sidedesk.ui.window;

import static dev.sidedesk.ui.look.Parts.*;

import dev.sidedesk.ui.look.Look;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The window with no tabs: how to connect an agent. */
final class Welcome extends VBox {
  Welcome(Runnable newPage, Runnable newTerminal) {
    ImageView mark = new ImageView(Look.icon(112));
    mark.setFitWidth(56);
    mark.setFitHeight(56);
    styled(this, "empty")
        .getChildren()
        .addAll(
            mark,
            label("Connect an agent", "headline"),
            paragraph(
                "The pages and terminals that your coding agent opens appear here, by project. You can watch, type into them and comment.",
                "muted"),
            label("Register with Claude Code, or with codex or cursor", "small-text", "strong"),
            command("sidedesk setup claude"),
            label("Or call it from any shell", "small-text", "strong"),
            command("sidedesk open localhost:3000"),
            row(
                "actions",
                button(Shortcut.NEW_PAGE.title(), newPage),
                button(Shortcut.NEW_TERMINAL.title(), newTerminal)));
  }

  private static Node command(String line) {
    return row(
        "command",
        new Label(line),
        spring(),
        icon(
            Feather.COPY,
            "Copy " + line,
            () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, line))));
  }
}
