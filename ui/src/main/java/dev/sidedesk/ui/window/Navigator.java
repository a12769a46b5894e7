package dev.sidedesk.ui.window;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.UpRequest;
import dev.sidedesk.call.operation.Interaction;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.terminal.TerminalTab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Wording;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.command.WindowCommands;
import dev.sidedesk.ui.window.panel.TabBody;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the commands that change what the window shows. Only the person, and an agent's
 * {@code show}, give them.
 */
final class Navigator implements WindowCommands {
  private final MainWindow window;
  private final Selection<Owner> selection;
  private final WindowActions actions;
  private final ShortcutDispatcher shortcuts;
  private final Set<Owner> starting = new HashSet<>();

  Navigator(MainWindow window, Selection<Owner> selection, WindowActions actions, Runnable quit) {
    this.window = window;
    this.selection = selection;
    this.actions = actions;
    shortcuts = new ShortcutDispatcher(window, this, selection, quit);
  }

  ShortcutDispatcher shortcuts() {
    return shortcuts;
  }

  @Override
  public WindowActions actions() {
    return actions;
  }

  @Override
  public boolean perform(Shortcut shortcut) {
    return shortcuts.perform(shortcut);
  }

  /** Shows and focuses a tab, in its project's layout. */
  void show(Tab tab) {
    window.setReviewed(null);
    selection.show(tab);
    window.refreshNow();
    window.body(tab).ifPresent(TabBody::focus);
  }

  /** Shows a tab next to the current one, which keeps the focus. */
  void showBeside(Tab tab) {
    window.setReviewed(null);
    if (!selection.tabs().contains(tab)) selection.unsplit();
    selection.split(tab, false);
    window.refreshNow();
  }

  @Override
  public void select(Tab tab) {
    tab.noteLookedAt();
    show(tab);
  }

  @Override
  public void setCurrent(Tab tab) {
    selection.setCurrent(tab);
  }

  @Override
  public void openBeside(Tab tab, boolean below) {
    selection.split(tab, below);
    select(tab);
  }

  @Override
  public void open(Owner owner, Kind kind, @Nullable String url) {
    actions.open(
        owner,
        kind == Kind.BROWSER
            ? OpenRequest.page(null, Interaction.LOOK)
            : OpenRequest.terminal(null, null, Interaction.LOOK),
        tab -> {
          if (url != null && tab instanceof PageTab page)
            page.person().openAddress(url, owner.person());
          select(tab);
        });
  }

  @Override
  public void showProject(Owner owner) {
    owner.view().setFolded(false);
    if (selection.project().filter(owner::equals).isPresent()) return;
    selection.showProject(owner);
    window.refreshNow();
    selection.current().ifPresent(this::show);
  }

  @Override
  public void openProject(Path folder) {
    actions.inBackground(() -> {
      Owner owner = actions.desk().owners().openProject(folder);
      Fx.later(() -> showProject(owner));
    });
  }

  @Override
  public void showReview(Owner owner) {
    showProject(owner);
    window.setReviewed(owner);
    window.refreshNow();
  }

  void closeReview() {
    window.setReviewed(null);
    window.refreshNow();
    focusCurrent();
  }

  @Override
  public void showComments(Owner owner) {
    window.showComments();
    showProject(owner);
    window.refresh();
  }

  @Override
  public void showComment(Tab tab, Comment comment) {
    select(tab);
    window.body(tab).ifPresent(body -> body.showComment(comment));
  }

  /**
   * Closes the panes beside the current tab. If there are none, splits with its project's newest
   * tab, preferably of another kind.
   */
  void toggleSplit(Tab current) {
    if (selection.tabs().size() > 1) {
      selection.unsplit();
      show(current);
      return;
    }
    current.owner().tabs().reversed().stream()
        .filter(other -> !other.equals(current))
        .min(Comparator.comparing(other -> other.kind() == current.kind()))
        .ifPresentOrElse(other -> openBeside(other, false), () -> splitTerminal(current, false));
  }

  /** Opens a terminal beside the current tab, in its folder if that is a terminal too. */
  void splitTerminal(Tab current, boolean below) {
    String folder =
        current instanceof TerminalTab terminal ? terminal.occupant().folder().toString() : null;
    actions.open(
        actions.ownerOf(current),
        OpenRequest.terminal(null, folder, Interaction.LOOK),
        opened -> openBeside(opened, below));
  }

  /** Gives the keyboard to the current tab, unless a sheet has it. */
  void focusCurrent() {
    if (!actions.sheets().isOpen())
      selection.current().flatMap(window::body).ifPresent(TabBody::focus);
  }

  @Override
  public void startApp(Owner owner) {
    if (!starting.add(owner)) return;
    actions.submit(
        owner,
        UpRequest.DEFAULT,
        reply -> {
          starting.remove(owner);
          reply
              .failure()
              .ifPresent(why ->
                  actions.tell(
                      "The app did not start",
                      why.is(ErrorCode.NO_SERVER)
                          ? "Nothing in this folder says how to start it, such as a dev script in package.json or a Procfile. Run its server in a terminal, and click the port beside that terminal's name."
                          : Wording.forPerson(why.getMessage())));
          // It may have taken minutes, in which the person has turned to something else.
          if (reply.failure().isPresent() || !selection.project().equals(Optional.of(owner)))
            return;
          owner
              .find(reply.tab())
              .ifPresent(page -> {
                if (shortcuts.isTyping()) selection.split(page, false);
                else selection.show(page);
                window.refresh();
              });
        });
  }

  @Override
  public void showPort(Owner owner, int port) {
    owner.tabs().stream()
        .filter(tab ->
            tab instanceof PageTab
                && HttpUrl.parse(tab.detail()) instanceof HttpUrl url
                && Loopback.isHost(url.host())
                && url.port() == port)
        .findFirst()
        .ifPresentOrElse(this::select, () -> open(owner, Kind.BROWSER, "localhost:" + port));
  }
}
