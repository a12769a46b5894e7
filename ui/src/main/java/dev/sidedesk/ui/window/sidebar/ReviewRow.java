package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.ui.window.command.WindowCommands;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * The way to a project's review, with how much has failed since the last, or since verify passed.
 */
final class ReviewRow extends Button {
  private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

  private final Owner owner;
  private final Label failures = label("", "badge", "errors");

  ReviewRow(Owner owner, WindowCommands window) {
    this.owner = owner;
    setGraphic(
        row("head", styled(new FontIcon(Feather.CHECK_SQUARE), "kind"), label("Review"), failures));
    setMaxWidth(Double.MAX_VALUE);
    setOnAction(_ -> window.showReview(owner));
    named(styled(this, "tab-row"), "Review " + owner.label());
  }

  Node refreshed(boolean chosen) {
    long failed = Activity.openFailures(owner.activity().unreviewed());
    Sidebar.badge(failures, failed == 0 ? "" : failed + " failed");
    pseudoClassStateChanged(CHOSEN, chosen);
    return this;
  }
}
