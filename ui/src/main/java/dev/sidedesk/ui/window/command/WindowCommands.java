package dev.sidedesk.ui.window.command;

import dev.sidedesk.call.operation.Kind;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.tab.Tab;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a part of the window may ask of the whole. FX thread only. */
public interface WindowCommands {
  /** The requests that go to the desk, and the sheets that confirm them. */
  WindowActions actions();

  /** Shows a tab in its project's layout, focuses it, and clears its attention mark. */
  void select(Tab tab);

  /** Makes a tab that is shown the target of shortcuts, without moving the focus. */
  void setCurrent(Tab tab);

  /** Selects a tab in a new pane, to the right of the current one or below it. */
  void openBeside(Tab tab, boolean below);

  /** Opens and selects a new tab. A page loads {@code url}, if one is given. */
  void open(Owner owner, Kind kind, @Nullable String url);

  /** Shows a project as it was left, or its start page. */
  void showProject(Owner owner);

  /** Opens a folder as a project, and shows it. */
  void openProject(Path folder);

  /** Shows a project with its list of comments. */
  void showComments(Owner owner);

  /** Shows a project's review in place of its tabs. */
  void showReview(Owner owner);

  /** Selects a tab, and opens a comment's box in it. */
  void showComment(Tab tab, Comment comment);

  /** Carries out a shortcut on the current tab and project, and says whether it applied. */
  boolean perform(Shortcut shortcut);

  /** Makes a tab that is shown the current one, and carries out a shortcut on it. */
  default void perform(Shortcut shortcut, Tab tab) {
    setCurrent(tab);
    perform(shortcut);
  }

  /** Starts the project's servers, or finds them running, and shows its page. */
  void startApp(Owner owner);

  /** Selects the project's page at a port of this machine, which is opened if there is none. */
  void showPort(Owner owner, int port);
}
