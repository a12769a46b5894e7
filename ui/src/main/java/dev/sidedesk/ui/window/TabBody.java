package dev.sidedesk.ui.window;

import dev.sidedesk.base.Point;
import dev.sidedesk.record.comment.Comment;
import java.util.List;
import javafx.scene.Node;

/** The part of a tab's panel that depends on its kind. FX thread only. */
interface TabBody {
  /** The controls for the panel's bar. */
  List<Node> tools();

  /** The tab's content, with its comment layer. */
  Node content();

  /** Starts or stops drawing. */
  void setAttached(boolean attached);

  /** Catches up with the tab. */
  void refresh();

  void focus();

  /** Starts a comment. */
  void comment();

  /** Goes to a comment's place, and opens its box. */
  void showComment(Comment comment);

  /** Carries out a shortcut, and says whether it applies to this kind of tab. */
  boolean perform(Shortcut shortcut);

  /** Shows where an agent's action landed. */
  default void flash(Point where) {}
}
