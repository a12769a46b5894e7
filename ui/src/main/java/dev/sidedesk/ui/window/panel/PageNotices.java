package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;
import static java.util.Objects.requireNonNull;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.InteractRequest;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.call.operation.Offline;
import dev.sidedesk.call.operation.StepSettings;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.person.PersonInPage;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.ExternalApps;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.command.WindowCommands;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * What stands in for a page that did not load or is not loaded, and the bar for a finished
 * download.
 */
final class PageNotices {
  private final PageTab tab;
  private final Owner owner;
  private final Label heading = label("", "headline");
  private final Label why = paragraph("", "muted");
  private final Button retry = button("Retry", this::retry, "accent");
  private final Button back;
  private final Button start;
  private final Label watching =
      paragraph("It loads by itself once the server is there.", "muted", "small-text");
  private final ServerWatch server = new ServerWatch(this::retry);
  private final StackPane cover;
  private final Label file = label("");
  private final HBox download;
  private final Label mockNotice = label("");
  private final HBox mocked;
  private final SignInBar signIn;
  private final Label progress = label("", "hint");
  private @Nullable Path downloaded;

  PageNotices(PageTab tab, Owner owner, WindowCommands window) {
    WindowActions actions = window.actions();
    start = button(Shortcut.START_APP.title(), () -> window.startApp(owner));
    this.tab = tab;
    this.owner = owner;
    signIn = new SignInBar(tab);
    back =
        button(
            "Back to the page",
            () -> {
              tab.person().dismissFailure();
              owner.changed();
            });
    cover =
        styled(
            new StackPane(
                styled(
                    new VBox(heading, why, new FlowPane(6, 6, retry, start, back), watching),
                    "empty")),
            "main");
    Runnable reveal =
        () -> ExternalApps.showInFolder(requireNonNull(downloaded), owner.person().env());
    Button show = button("Show in folder", () -> actions.inBackground(reveal), "small");
    Button dismiss = icon(Feather.X, "Dismiss", () -> setDownloaded(null));
    download =
        styled(row("notice", new FontIcon(Feather.DOWNLOAD), file, spring(), show, dismiss), "ask");
    shown(download, false);
    Button lift = button("Use the real server", () -> liftMocks(actions), "small");
    mocked = row("notice", new FontIcon(Feather.ALERT_TRIANGLE), mockNotice, spring(), lift);
  }

  private void liftMocks(WindowActions actions) {
    Interaction lift =
        Interaction.of(StepSettings.DEFAULT, new Offline(false), Go.RELOAD, new Mock(Json.array()));
    actions.submit(
        owner,
        new InteractRequest(tab.id(), lift),
        _ -> owner.personDid(tab, () -> "lifted the mocks, went online and reloaded"));
  }

  Node cover() {
    return cover;
  }

  /**
   * A replay's step. It lies over the page, since a bar would change the size that is replayed at.
   */
  Node progress() {
    progress.setMouseTransparent(true);
    StackPane.setAlignment(progress, Pos.BOTTOM_CENTER);
    StackPane.setMargin(progress, new Insets(12));
    return progress;
  }

  Node bar() {
    return new VBox(mocked, signIn, download);
  }

  private void setDownloaded(@Nullable Path path) {
    downloaded = path;
    shown(download, path != null);
    if (path != null) file.setText("Downloaded " + path.getFileName());
  }

  private void retry() {
    Optional<String> address = tab.person().loadFailure().map(PersonInPage.LoadFailure::address);
    try {
      address.ifPresentOrElse(
          url -> tab.person().openAddress(url, owner.person()),
          () -> tab.person().goThroughHistory(0));
    } catch (Failure failure) {
      why.setText(failure.getMessage());
    }
  }

  /** {@code absence} says why the tab has no engine. */
  void refresh(String absence, boolean attached) {
    signIn.refresh();
    progress.setText(tab.view().progress());
    progress.setVisible(!progress.getText().isEmpty());
    mockNotice.setText(tab.view().mockNotice());
    shown(mocked, !mockNotice.getText().isEmpty());
    tab.view().takeDownload().ifPresent(this::setDownloaded);
    Optional<PersonInPage.LoadFailure> failure = tab.person().loadFailure();
    cover.setVisible(failure.isPresent() || (tab.engine().isEmpty() && !tab.neverLoaded()));
    heading.setText(failure.isPresent() ? "This page did not load" : Text.cut(tab.title(), 40));
    why.setText(
        failure
            .map(failed ->
                Wording.forPerson(failed.why()).replaceFirst("^Could not load \\S+: ", ""))
            .map(PageNotices::capitalized)
            .orElse(absence));
    int port = failure.map(failed -> ServerWatch.localPort(failed.address())).orElse(0);
    server.watch(attached ? port : 0);
    Stream.of(start, watching).forEach(each -> shown(each, port > 0));
    retry.setText(failure.isPresent() ? "Retry" : "Load it now");
    named(retry, retry.getText());
    shown(back, failure.isPresent() && tab.engine().isPresent() && !tab.neverLoaded());
  }

  private static String capitalized(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  void stopWatching() {
    server.watch(0);
  }
}
