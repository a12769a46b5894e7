package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.ui.fx.Fx;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.css.PseudoClass;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.transform.Scale;

/** Holds a page or a desktop in the middle of its panel, scaled down if it is larger. */
final class ScaledPane extends Pane {
  private final Pane holder = new Pane();
  private final Scale scale = new Scale();

  /** {@code onResized} runs when the room changes. */
  ScaledPane(Runnable onResized) {
    getStyleClass().add("stage");
    holder.setManaged(false);
    holder.getTransforms().add(scale);
    getChildren().add(holder);
    setMinSize(0, 0);
    setPrefSize(100, 100);
    layoutBoundsProperty().addListener(_ -> Fx.later(onResized));
  }

  /** The parent of what is shown, in whose coordinates its input comes. */
  Pane holder() {
    return holder;
  }

  /**
   * Places content of this size at a zoom, as far as there is room for it, and returns its scale.
   */
  double fit(Size size, double zoom) {
    double factor =
        Math.min(zoom, Math.min(getWidth() / size.width(), getHeight() / size.height()));
    pseudoClassStateChanged(
        PseudoClass.getPseudoClass("covered"),
        size.width() * factor > getWidth() - 1 && size.height() * factor > getHeight() - 1);
    scale.setX(factor);
    scale.setY(factor);
    holder.relocate(
        Math.floor((getWidth() - size.width() * factor) / 2),
        Math.floor((getHeight() - size.height() * factor) / 2));
    return factor;
  }

  /** Shows where an agent's action landed. */
  void flash(Point where) {
    Circle ripple =
        styled(
            new Circle(
                holder.getLayoutX() + where.x() * scale.getX(),
                holder.getLayoutY() + where.y() * scale.getY(),
                6),
            "ripple");
    ripple.setMouseTransparent(true);
    ripple.setManaged(false);
    getChildren().add(ripple);
    Timeline spread =
        new Timeline(
            30,
            new KeyFrame(
                javafx.util.Duration.millis(700),
                new KeyValue(ripple.radiusProperty(), 24, Interpolator.EASE_OUT),
                new KeyValue(ripple.opacityProperty(), 0, Interpolator.EASE_IN)));
    spread.setOnFinished(_ -> getChildren().remove(ripple));
    spread.play();
  }
}
