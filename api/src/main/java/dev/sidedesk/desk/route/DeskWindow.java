package dev.sidedesk.desk.route;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.tab.Tab;

/** The window, as the desk sees it. */
public interface DeskWindow {
  /** For a desk that has no window. */
  DeskWindow NONE =
      new DeskWindow() {
        @Override
        public boolean hasWindow() {
          return false;
        }

        @Override
        public void show(Tab tab) {
          throw noWindow();
        }

        @Override
        public void bringForward() {
          throw noWindow();
        }

        @Override
        public void showProject(Owner owner) {
          throw noWindow();
        }

        @Override
        public Size resize(Size size) {
          throw noWindow();
        }
      };

  boolean hasWindow();

  /** Selects the tab and puts the window in front, leaving the keyboard where it is. */
  void show(Tab tab);

  /** Opens the window for the person, who asked for it. */
  void bringForward();

  /** Turns the window to a project that the person opened. */
  void showProject(Owner owner);

  /** Resizes the window and returns the size that it took. */
  Size resize(Size size);

  static Failure noWindow() {
    return new Failure(
        ErrorCode.NO_WINDOW,
        "The desk has no window, so the person sees nothing. They can run `sidedesk` on their desktop to get one; the tabs stay.");
  }
}
