package dev.sidedesk.ui.window.review;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.sidedesk.base.Box;
import dev.sidedesk.page.visit.Baselines;
import dev.sidedesk.ui.look.Parts;
import dev.sidedesk.workflow.verify.Verification;
import dev.sidedesk.workflow.verify.VerifyReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.TextFlow;

/** One page before and after, with the regions and the words that changed. */
final class PageCard extends VBox {
  private static final double TALLEST = 260;
  private static final double MARGIN = 60;
  private static final int MOST_LINES = 8;

  private final Verification.PageChange page;
  private final Baselines baselines;
  private final ReviewComments comments;
  private final HBox pictures = new HBox(12);

  PageCard(Verification.PageChange page, Baselines baselines, ReviewComments comments) {
    this.page = page;
    this.baselines = baselines;
    this.comments = comments;
    HBox head =
        row(
            "head",
            label(VerifyReport.nameOf(page), "strong"),
            page.isBroken() ? label("Broke", "badge", "errors") : label("Changed", "badge"),
            spring());
    styled(this, "review-card").getChildren().add(head);
    Stream.of(page.errors(), page.faults(), page.doubts())
        .flatMap(List::stream)
        .limit(MOST_LINES)
        .forEach(error -> getChildren().add(paragraph(error, "problem")));
    for (int i = 0;
        i < Math.min(MOST_LINES, Math.max(page.removed().size(), page.added().size()));
        i++)
      getChildren()
          .add(
              words(
                  i < page.removed().size() ? page.removed().get(i) : "",
                  i < page.added().size() ? page.added().get(i) : ""));
    if (page.pictures().isEmpty()) return;
    ToggleGroup sizes = new ToggleGroup();
    for (Verification.Picture picture : page.pictures()) {
      ToggleButton size =
          styled(new ToggleButton(picture.size().replace("x", " × ")), "small", "flat");
      size.setToggleGroup(sizes);
      size.setOnAction(_ -> {
        size.setSelected(true);
        show(picture);
      });
      head.getChildren().add(size);
    }
    ((ToggleButton) sizes.getToggles().getLast()).fire();
    getChildren().add(pictures);
  }

  /** A line as it is now, with the words that went struck out and those that came marked. */
  private static Node words(String before, String after) {
    TextFlow line = new TextFlow();
    BiConsumer<List<String>, String> add =
        (words, style) ->
            words.stream()
                .filter(word -> !word.isEmpty())
                .forEach(word -> line.getChildren().add(label(word, "word", style)));
    for (AbstractDelta<String> delta :
        DiffUtils.diff(List.of(before.split("\\s+")), List.of(after.split("\\s+")), true)
            .getDeltas()) {
      if (delta.getType() != DeltaType.EQUAL) add.accept(delta.getSource().getLines(), "went");
      add.accept(
          delta.getTarget().getLines(), delta.getType() == DeltaType.EQUAL ? "stayed" : "came");
    }
    return line;
  }

  private void show(Verification.Picture picture) {
    pictures
        .getChildren()
        .setAll(
            side("Before", baselines.before(page.key(), picture.size()), picture),
            side("After", baselines.after(page.key(), picture.size()), picture));
  }

  /** The part of a picture that starts a little above its first change. */
  private Node side(String name, Path file, Verification.Picture picture) {
    Image image = new Image(file.toUri().toString(), true);
    Pane frame =
        styled(
            named(new Pane(), name + " picture of " + VerifyReport.nameOf(page)), "review-picture");
    Parts.clip(frame);
    frame.setMinWidth(0);
    frame.setPrefWidth(1);
    double top =
        Math.max(0, picture.regions().stream().mapToDouble(Box::y).min().orElse(0) - 3 * MARGIN);
    DoubleSupplier scale = () -> Math.min(1, frame.getWidth() / Math.max(1, image.getWidth()));
    Runnable draw =
        () -> {
          if (image.getWidth() == 0 || frame.getWidth() == 0) return;
          double by = scale.getAsDouble();
          ImageView view = new ImageView(image);
          view.setPreserveRatio(true);
          view.setFitWidth(image.getWidth() * by);
          view.setY(-top * by);
          frame.getChildren().setAll(view);
          picture
              .regions()
              .forEach(region ->
                  frame
                      .getChildren()
                      .add(
                          styled(
                              new Rectangle(
                                  region.x() * by - 3,
                                  (region.y() - top) * by - 3,
                                  region.width() * by + 6,
                                  region.height() * by + 6),
                              "region")));
          frame.getChildren().forEach(child -> child.setManaged(false));
          frame.setPrefHeight(Math.clamp((image.getHeight() - top) * by, MARGIN, TALLEST));
        };
    image.widthProperty().subscribe(draw);
    frame.widthProperty().subscribe(draw);
    frame.setOnMouseClicked(click -> {
      double by = scale.getAsDouble();
      comments.onPicture(
          page,
          file,
          picture.size(),
          new Box(
              Math.max(0, click.getX() / by - MARGIN),
              Math.max(0, top + click.getY() / by - MARGIN),
              2 * MARGIN,
              2 * MARGIN));
    });
    VBox side =
        new VBox(
            4,
            row(
                "head",
                label(name, "muted", "small-text"),
                spring(),
                named(
                    button(
                        "Comment",
                        () ->
                            comments.onPicture(
                                page,
                                file,
                                picture.size(),
                                picture.regions().stream()
                                    .findFirst()
                                    .orElse(new Box(0, 0, image.getWidth(), image.getHeight()))),
                        "small",
                        "flat"),
                    "Comment on "
                        + VerifyReport.nameOf(page)
                        + " "
                        + name.toLowerCase(Locale.ROOT))),
            frame);
    side.setPrefWidth(1);
    HBox.setHgrow(side, Priority.ALWAYS);
    return side;
  }
}
