package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.*;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.scrolling;

import dev.sidedesk.base.Text;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.history.StepRecord;
import dev.sidedesk.ui.look.Wording;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What agents did in the chosen project, in plain words, newest first. */
public final class ActivityList extends VBox {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());
  private static final int SHOWN = 30;

  private final VBox list = styled(new VBox(), "deeds");
  private final Label heading = label("Activity", "strong", "muted", "small-text");
  private Map<StepRecord, Node> rows = Map.of();

  public ActivityList() {
    ScrollPane scroll = named(scrolling(list), "Activity list");
    scroll.setFocusTraversable(true);

    scroll.setPrefHeight(150);
    scroll.setMinHeight(80);
    heading.setPadding(new Insets(10, 16, 8, 16));
    styled(this, "activity").getChildren().addAll(heading, scroll);
  }

  public void refresh(Owner owner) {
    heading.setText("Activity in " + owner.label());
    Map<StepRecord, Node> now = new LinkedHashMap<>();
    owner.steps().byAgents().stream()
        .limit(SHOWN)
        .forEach(each -> now.put(each, rows.containsKey(each) ? rows.get(each) : rowOf(each)));
    if (!now.keySet().equals(rows.keySet())) list.getChildren().setAll(now.values());
    rows = now;
  }

  private static Node rowOf(StepRecord activity) {
    String plain = Wording.forPerson(activity.words());
    boolean failed = activity.problem() != null || plain.matches("Ran .*\\(exit \\d+\\)");
    Label words = label(plain, "small-text");
    words.setTooltip(new Tooltip(CLOCK.format(activity.time()) + "  " + plain));
    VBox text = new VBox(words);
    if (activity.problem() != null)
      text.getChildren()
          .add(
              paragraph(
                  Text.cut(Wording.forPerson(activity.problem()).replaceFirst("\\. .*", "."), 100),
                  "problem",
                  "small-text"));
    return styled(
        new HBox(new FontIcon(failed ? Feather.ALERT_CIRCLE : Feather.CHECK), text),
        "deed",
        failed ? "bad" : "good");
  }
}
