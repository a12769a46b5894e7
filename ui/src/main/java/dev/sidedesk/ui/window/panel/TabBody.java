package dev.sidedesk.ui.window.panel;

import dev.sidedesk.base.Point;
import dev.sidedesk.record.comment.Comment;
import dev.sidedesk.ui.window.command.Shortcut;
import java.util.List;
import javafx.scene.Node;

/** The part of a tab's panel that depends on its kind. FX thread only. */
public interface TabBody {
  /** The controls for the panel's bar. */
  List<Node> tools();

  /** The tab's content, with its comment layer. */
  Node content();

  /** Starts or stops drawing. */
  void setAttached(boolean attached);

  /** Updates the controls from the tab's state. */
  void refresh();

  void focus();

  /** Starts a comment. */
  void comment();

  /** Goes to a comment's place, and opens its box. */
  void showComment(Comment comment);

  /** Carries out a shortcut, and says whether it applies to this kind of tab. */
  boolean perform(Shortcut shortcut);

  /** Shows where an agent's action landed. */
  void flash(Point where);
}
