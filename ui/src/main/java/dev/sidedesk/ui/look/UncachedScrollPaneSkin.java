package dev.sidedesk.ui.look;

import javafx.scene.control.ScrollPane;
import javafx.scene.control.skin.ScrollPaneSkin;

/**
 * The style sheet's skin for every scroll pane, a text area's too. JavaFX's own caches a picture of
 * its content, which the renderer's pool keeps for good once the pane has left the window.
 */
public final class UncachedScrollPaneSkin extends ScrollPaneSkin {
  public UncachedScrollPaneSkin(ScrollPane pane) {
    super(pane);
    getChildren().forEach(part -> part.setCache(false));
  }
}
