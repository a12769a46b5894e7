package dev.sidedesk.ui.comment;

import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.ui.fx.Fx;
import java.nio.file.Path;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A resolved comment's two pictures. A click shows both at their own size. */
final class BeforeAndAfter extends FlowPane {
  private static final double LEAST_HEIGHT = 44;
  private static final double MOST_HEIGHT = 110;

  private final Image before;
  private final Image after;

  BeforeAndAfter(String beforePath, String afterPath, double width) {
    super(8, 6);
    setPrefWrapLength(width);
    before = new Image(Path.of(beforePath).toUri().toString(), true);
    after = new Image(Path.of(afterPath).toUri().toString(), true);
    getChildren().addAll(small("Before", before, width), small("After", after, width));
  }

  private Node small(String name, Image image, double width) {
    ImageView view = named(new ImageView(image), name + " picture");
    view.setPreserveRatio(true);
    view.setFitHeight(MOST_HEIGHT);
    image.widthProperty().subscribe(_ -> Fx.later(() -> fit(view, width)));
    Button enlarge =
        named(styled(new Button("", view), "tool", "thumbnail"), "Enlarge the pictures");
    enlarge.setOnAction(_ -> enlarge());
    return new VBox(2, label(name, "muted", "small-text"), enlarge);
  }

  /**
   * A wide strip, such as a heading's, gets a whole row. If it would still be too low to read, only
   * its start shows.
   */
  private static void fit(ImageView view, double width) {
    Image image = view.getImage();
    if (image.getHeight() == 0) return;
    double ratio = image.getWidth() / image.getHeight();
    view.setFitWidth(ratio > 2.5 ? width - 2 : width / 2 - 8);
    view.setFitHeight(Math.min(MOST_HEIGHT, image.getHeight()));
    view.setViewport(
        new Rectangle2D(
            0, 0, Math.min(ratio, width / LEAST_HEIGHT) * image.getHeight(), image.getHeight()));
  }

  /** Lays the pictures over the whole window, until a click or Escape. */
  private void enlarge() {
    if (!(getScene().getRoot().lookup(".sidedesk") instanceof StackPane root)) return;
    VBox both =
        styled(
            new VBox(
                label("Before", "strong"),
                large(before, root),
                label("After", "strong"),
                large(after, root)),
            "sheet");
    both.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    StackPane scrim = named(styled(new StackPane(both), "scrim"), "Close the pictures");
    Node focused = getScene().getFocusOwner();
    Runnable close =
        () -> {
          root.getChildren().remove(scrim);
          if (focused != null) focused.requestFocus();
        };
    scrim.setOnMouseClicked(_ -> close.run());
    scrim.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE) close.run();
    });
    root.getChildren().add(scrim);
    scrim.requestFocus();
  }

  private static Node large(Image image, Region room) {
    ImageView view = new ImageView(image);
    view.setPreserveRatio(true);
    view.setFitWidth(Math.min(image.getWidth(), room.getWidth() - 80));
    view.setFitHeight(Math.min(image.getHeight(), room.getHeight() / 2 - 80));
    return view;
  }
}
