package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.page.PageTab;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import okhttp3.HttpUrl;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Asks for the user name and the password that a page's server wants for HTTP Basic. It does not
 * take the focus.
 */
final class SignInBar extends HBox {
  private final PageTab tab;
  private final Label words = label("");
  private final TextField user = field("User name");
  private final PasswordField password = named(new PasswordField(), "Password");
  private String address = "";

  SignInBar(PageTab tab) {
    this.tab = tab;
    password.setPromptText("Password");
    for (TextField each : List.of(user, password)) {
      each.setMinWidth(60);
      each.setMaxWidth(160);
      each.setOnAction(_ -> signIn());
    }
    styled(this, "line", "notice", "ask")
        .getChildren()
        .addAll(
            new FontIcon(Feather.LOCK),
            words,
            spring(),
            user,
            password,
            button("Sign in", this::signIn, "accent"));
    shown(this, false);
  }

  private void signIn() {
    if (address.isEmpty()) return;
    tab.person().signIn(address, user.getText(), password.getText());
    password.clear();
  }

  void refresh() {
    HttpUrl url = tab.view().basicChallenge().map(HttpUrl::parse).orElse(null);
    shown(this, url != null);
    String now = url == null ? "" : url.newBuilder().username("").password("").build().toString();
    // What was typed for one address must not go to another.
    if (!now.equals(address)) password.clear();
    address = now;
    if (url != null) words.setText(url.host() + " asks you to sign in");
  }
}
