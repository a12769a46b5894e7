package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.shown;

import dev.sidedesk.base.Failure;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.kordamp.ikonli.feather.Feather;

/** A page's Back, Forward and Reload buttons and its address field. */
final class AddressBar {
  private final PageTab tab;
  private final Owner owner;
  private final WindowActions actions;
  private final Runnable onOpened;
  private boolean narrow;
  private final TextField address = field("Address");
  private final Button back = icon(Feather.ARROW_LEFT, Shortcut.BACK.tip(), () -> go(-1));
  private final Button forward = icon(Feather.ARROW_RIGHT, Shortcut.FORWARD.tip(), () -> go(1));

  /** {@code onOpened} runs when an address has been accepted. */
  AddressBar(PageTab tab, Owner owner, WindowActions actions, Runnable onOpened) {
    this.tab = tab;
    this.owner = owner;
    this.actions = actions;
    this.onOpened = onOpened;
    address.setMinWidth(60);
    address.setOnAction(_ -> open(address.getText()));
  }

  List<Node> tools() {
    return List.of(
        back, forward, icon(Feather.ROTATE_CW, Shortcut.RELOAD.tip(), this::reload), address);
  }

  void setNarrow(boolean now) {
    narrow = now;
    shown(forward, !narrow);
    if (!address.isFocused()) showAddress();
  }

  /** A narrow field spends no room on a scheme that entering the address would put back. */
  private void showAddress() {
    String whole = tab.person().address();
    address.setText(
        narrow ? whole.replaceFirst("^http://(?=(localhost|127\\.0\\.0\\.1):)", "") : whole);
  }

  boolean isEmpty() {
    return address.getText().isEmpty();
  }

  void focus() {
    address.requestFocus();
    address.selectAll();
  }

  void go(int steps) {
    tab.person().goThroughHistory(steps);
  }

  /** Reloads the page, or tries again the address that failed to load. */
  void reload() {
    tab.person().loadFailure().ifPresentOrElse(failed -> open(failed.address()), () -> go(0));
  }

  private void open(String text) {
    if (text.isBlank()) return;
    try {
      tab.person().openAddress(text, owner.person());
      onOpened.run();
    } catch (Failure failure) {
      actions.warn(failure.getMessage());
    }
  }

  void refresh() {
    back.setDisable(!tab.view().canGo(-1) && !tab.person().canLeaveFailure());
    forward.setDisable(!tab.view().canGo(1));
    if (!address.isFocused()) showAddress();
  }
}
