package dev.sidedesk.ui.terminal;

import dev.sidedesk.base.Key;
import dev.sidedesk.terminal.Links;
import dev.sidedesk.terminal.TerminalSession;
import dev.sidedesk.terminal.screen.KeyEncoder;
import dev.sidedesk.terminal.screen.Modes;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Keyboard;
import dev.sidedesk.ui.look.Parts;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/**
 * The person's mouse in a terminal: selecting, scrolling and links, or reports to a program that
 * asked for them. Shift overrides the program.
 */
final class TerminalMouse {
  /** How long a click on a link waits for a second one, which selects it instead. */
  private static final long DOUBLE_CLICK_MILLIS = 350;

  private static final Pattern PARAGRAPH = Pattern.compile(".+");

  private final TerminalView view;
  private final TerminalSession session;
  private final Consumer<String> openLink;
  private final ContextMenu menu;
  private TextRange.Cell anchor = TextRange.NONE.from();
  private TextRange.Cell reported = anchor;
  private double wheel;
  private int presses;

  TerminalMouse(TerminalView view, TerminalSession session, Consumer<String> openLink) {
    this.view = view;
    this.session = session;
    this.openLink = openLink;
    menu = new ContextMenu(Parts.item("Copy", view::copy), Parts.item("Paste", view::paste));
  }

  void install() {
    view.addEventHandler(
        MouseEvent.ANY,
        event -> {
          if (event.getEventType() == MouseEvent.MOUSE_PRESSED) {
            view.requestFocus();
            menu.hide();
          }
          if (session.modes().reportsMouse() && !event.isShiftDown()) report(event);
          else handle(event);
        });
    view.setOnScroll(this::scroll);
  }

  private void handle(MouseEvent event) {
    TextRange.Cell cell = view.cellAt(event.getX(), event.getY(), false);
    boolean primary = event.getButton() == MouseButton.PRIMARY;
    if (event.getEventType() == MouseEvent.MOUSE_MOVED) {
      view.underline(cell);
    } else if (event.getEventType() == MouseEvent.MOUSE_EXITED) {
      view.underline(TextRange.NONE.from());
    } else if (event.getEventType() == MouseEvent.MOUSE_PRESSED && primary) {
      anchor = view.cellAt(event.getX(), event.getY(), true);
      presses++;
      int clicks = event.getClickCount();
      view.update((state, grid) ->
          state.select(
              clicks == 1
                  ? TextRange.NONE
                  : TextRange.around(grid, cell, clicks == 2 ? ScrollState.WORD : PARAGRAPH)));
    } else if (event.getEventType() == MouseEvent.MOUSE_DRAGGED && primary) {
      if (event.getY() < 0 || event.getY() > view.getHeight())
        view.scrollBy(event.getY() < 0 ? -1 : 1);
      TextRange dragged = TextRange.between(anchor, view.cellAt(event.getX(), event.getY(), true));
      view.update((state, _) -> state.select(dragged));
    } else if (event.getEventType() == MouseEvent.MOUSE_CLICKED
        && event.isStillSincePress()
        && event.getClickCount() == 1) {
      int press = presses;
      if (primary)
        view.withLinkAt(
            cell,
            link -> {
              if (link.matches("https?://.*") || Links.PLACE.matcher(link).matches())
                Fx.after(
                    DOUBLE_CLICK_MILLIS,
                    () -> {
                      if (press == presses) openLink.accept(link);
                    });
            });
      if (event.getButton() == MouseButton.SECONDARY)
        menu.show(view, event.getScreenX(), event.getScreenY());
    }
  }

  private void report(MouseEvent event) {
    TextRange.Cell cell = view.cellAt(event.getX(), event.getY(), false);
    int button =
        List.of(MouseButton.PRIMARY, MouseButton.MIDDLE, MouseButton.SECONDARY)
            .indexOf(event.getButton());
    boolean drags =
        event.getEventType() == MouseEvent.MOUSE_DRAGGED
            && !session.modes().has(Modes.MOUSE_CLICKS);
    boolean moves =
        event.getEventType() == MouseEvent.MOUSE_MOVED && session.modes().has(Modes.MOUSE_MOVES);
    boolean released = event.getEventType() == MouseEvent.MOUSE_RELEASED;
    int held = Keyboard.modifiers(false, event.isAltDown(), event.isControlDown(), false);
    if ((drags || moves) && !cell.equals(reported))
      send(32 + (button < 0 ? 3 : button), false, held, cell);
    else if (button >= 0 && (released || event.getEventType() == MouseEvent.MOUSE_PRESSED))
      send(button, released, held, cell);
  }

  private void send(int button, boolean released, int held, TextRange.Cell cell) {
    reported = cell;
    view.report(
        KeyEncoder.mouse(
            button,
            released,
            held,
            cell.column(),
            (int) (cell.line() - view.shownFirst()),
            session.modes()));
  }

  private void scroll(ScrollEvent event) {
    wheel += event.getDeltaY() / 13;
    int lines = (int) wheel;
    wheel -= lines;
    if (lines == 0) return;
    if (session.modes().reportsMouse() && !event.isShiftDown()) {
      send(lines > 0 ? 64 : 65, false, 0, view.cellAt(event.getX(), event.getY(), false));
    } else if (session.isAlternateScreen()) {
      view.send(
          KeyEncoder.encode(new Key(lines > 0 ? "ArrowUp" : "ArrowDown", 0), session.modes())
              .repeat(Math.abs(lines)));
    } else {
      view.scrollBy(-lines);
    }
  }
}
