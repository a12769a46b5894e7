package dev.sidedesk.ui.window;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.desk.owner.Owners;
import dev.sidedesk.desktop.DesktopTab;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.mirror.MirrorView;
import dev.sidedesk.ui.terminal.TerminalView;
import dev.sidedesk.ui.window.command.ExternalApps;
import dev.sidedesk.ui.window.command.Shortcut;
import dev.sidedesk.ui.window.command.WindowActions;
import dev.sidedesk.ui.window.panel.TabBody;
import dev.sidedesk.ui.window.sheet.CommandPalette;
import dev.sidedesk.ui.window.sheet.FlowSheet;
import dev.sidedesk.ui.window.sheet.Inbox;
import dev.sidedesk.ui.window.sheet.SettingsSheet;
import javafx.scene.input.KeyEvent;

/**
 * Takes the window's shortcuts before the focused node sees them, and hands each to the part that
 * it concerns.
 */
final class ShortcutDispatcher {
  private final MainWindow window;
  private final Navigator navigator;
  private final Selection<Owner> selection;
  private final Runnable quit;
  private Deadline typing = Deadline.in(0);

  /**
   * Whether the last key was a shortcut, whose typed event must not reach the focused node either.
   */
  private boolean swallowsTyped;

  ShortcutDispatcher(
      MainWindow window, Navigator navigator, Selection<Owner> selection, Runnable quit) {
    this.window = window;
    this.navigator = navigator;
    this.selection = selection;
    this.quit = quit;
  }

  /** Whether the person pressed a key in the window a moment ago. */
  boolean isTyping() {
    return !typing.passed();
  }

  void onKey(KeyEvent event) {
    if (event.getEventType() == KeyEvent.KEY_PRESSED) {
      typing = Deadline.in(1.5);
      boolean rawKeys =
          event.getTarget() instanceof TerminalView
              || (event.getTarget() instanceof MirrorView
                  && selection.current().orElse(null) instanceof DesktopTab);
      swallowsTyped =
          !navigator.actions().sheets().isOpen()
              && Shortcut.of(event, rawKeys).filter(this::perform).isPresent();
    }
    if (swallowsTyped && event.getEventType() != KeyEvent.KEY_RELEASED) event.consume();
  }

  /** Carries out a shortcut, and says whether it applied. */
  boolean perform(Shortcut shortcut) {
    WindowActions actions = navigator.actions();
    Tab tab = selection.current().orElse(null);
    switch (shortcut) {
      case OPEN_FOLDER ->
          Fx.later(() ->
              ExternalApps.chooseFolder(window.root().getScene().getWindow())
                  .ifPresent(navigator::openProject));
      case NEW_PAGE -> navigator.open(project(), Kind.BROWSER, null);
      case NEW_TERMINAL -> navigator.open(project(), Kind.TERMINAL, null);
      case START_APP -> navigator.startApp(project());
      case INBOX -> new Inbox(navigator).show();
      case TOGGLE_SIDEBAR -> window.toggleSidebar();
      case SIDEBAR -> window.focusSidebar();
      case REVIEW -> {
        if (window.isReviewing()) navigator.closeReview();
        else navigator.showReview(project());
      }
      case ACTIVITY -> window.toggleActivity();
      case COMMENTS -> window.toggleComments();
      case NEXT_MARKED ->
          selection.cycle(actions.allTabs()).stream()
              .filter(each -> !each.attention().isEmpty())
              .findFirst()
              .ifPresent(navigator::select);
      case FLOWS ->
          new FlowSheet(actions, project(), tab instanceof PageTab page ? page : null).show();
      case PALETTE -> new CommandPalette(navigator).show();
      case SETTINGS -> new SettingsSheet(actions).show();
      case QUIT -> actions.quit(quit);
      default -> {
        return tab != null
            && window.body(tab).filter(body -> performOn(shortcut, tab, body)).isPresent();
      }
    }
    window.refresh();
    return true;
  }

  private boolean performOn(Shortcut shortcut, Tab tab, TabBody body) {
    WindowActions actions = navigator.actions();
    switch (shortcut) {
      case CLOSE -> actions.close(tab);
      case RENAME -> actions.rename(tab);
      case SPLIT -> navigator.toggleSplit(tab);
      case SPLIT_RIGHT, SPLIT_DOWN -> navigator.splitTerminal(tab, shortcut == Shortcut.SPLIT_DOWN);
      case COMMENT -> body.comment();
      case PAUSE -> actions.togglePause(actions.ownerOf(tab));
      case NEXT_PANE -> navigator.select(selection.cycle(selection.tabs()).getFirst());
      case PREVIOUS_PANE ->
          navigator.select(selection.cycle(selection.tabs().reversed()).getFirst());
      case NEXT ->
          selection.cycle(actions.allTabs()).stream().findFirst().ifPresent(navigator::select);
      case PREVIOUS ->
          selection.cycle(actions.allTabs().reversed()).stream()
              .findFirst()
              .ifPresent(navigator::select);
      default -> {
        return body.perform(shortcut);
      }
    }
    return true;
  }

  /** The project that is shown, or else one for the person's home folder. */
  private Owner project() {
    Owners owners = navigator.actions().desk().owners();
    return selection.project().orElseGet(() -> owners.get("Personal", Home.user(owners.env())));
  }
}
