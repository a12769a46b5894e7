package dev.sidedesk.desk.route;

import dev.sidedesk.base.Size;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Tab;

/** The window, as the desk sees it. */
public interface DeskWindow {

  /** Selects the tab and puts the window in front, leaving the keyboard where it is. */
  void show(Tab tab);

  /** Opens the window for the person, who asked for it. */
  void bringForward();

  /** Shows a project that the person opened. */
  void showProject(Owner owner);

  /** Resizes the window and returns the size that it took. */
  Size resize(Size size);
}
