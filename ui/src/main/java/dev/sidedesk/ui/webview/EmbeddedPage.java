package dev.sidedesk.ui.webview;

import java.util.function.BooleanSupplier;
import javafx.scene.Node;
import javafx.scene.image.Image;

/**
 * The capability of an engine that draws in this process, as a node of the window. FX thread only.
 */
public interface EmbeddedPage {
  Node node();

  /** Sets what says whether the person is acting in the page. */
  void setPersonActs(BooleanSupplier test);

  /** Whether the page has changed since it was last drawn. */
  boolean isDirty();

  Image thumbnail(double scale);
}
