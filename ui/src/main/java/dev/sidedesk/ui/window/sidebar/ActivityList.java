package dev.sidedesk.ui.window.sidebar;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import dev.sidedesk.base.Text;
import dev.sidedesk.desk.owner.Owner;
import dev.sidedesk.record.history.Activity;
import dev.sidedesk.ui.look.Wording;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What agents did in the chosen project and how it went, in plain words, newest first. */
public final class ActivityList extends VBox {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm").withZone(ZoneId.systemDefault());
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH).withZone(ZoneId.systemDefault());
  private static final DateTimeFormatter MOMENT =
      DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.ENGLISH)
          .withZone(ZoneId.systemDefault());
  private static final int PAGE = 30;

  private final VBox list = styled(new VBox(), "deeds");
  private final Label heading = label("Activity", "strong", "muted", "small-text");
  private final ToggleButton failures = styled(new ToggleButton(), "tool", "failures");
  private final Button earlier = button("Show earlier", this::showMore, "small", "flat");
  private Map<Activity.Row, Node> rows = Map.of();
  private @Nullable Owner shownFor;
  private int limit = PAGE;

  public ActivityList() {
    ScrollPane scroll = named(scrolling(list), "Activity list");
    scroll.setFocusTraversable(true);
    scroll.setPrefHeight(150);
    scroll.setMinHeight(80);
    failures.setMinWidth(USE_PREF_SIZE);
    failures.setTooltip(new Tooltip("Show only what failed"));
    failures.setOnAction(_ -> Optional.ofNullable(shownFor).ifPresent(this::refresh));
    styled(this, "activity")
        .getChildren()
        .addAll(row("activity-head", heading, spring(), failures), scroll);
  }

  private void showMore() {
    limit += 2 * PAGE;
    if (shownFor != null) refresh(shownFor);
  }

  public void refresh(Owner owner) {
    if (!owner.equals(shownFor)) {
      limit = PAGE;
      failures.setSelected(false);
    }
    shownFor = owner;
    heading.setText("Activity in " + owner.label());
    List<Activity.Row> all = owner.activity().rows();
    List<Activity.Row> failed = all.stream().filter(Activity.Row::failed).toList();
    named(failures, failed.size() + " failed").setText(failed.size() + " failed");
    shown(failures, !failed.isEmpty());
    List<Activity.Row> wanted = failures.isSelected() && !failed.isEmpty() ? failed : all;
    Map<Activity.Row, Node> now = new LinkedHashMap<>();
    wanted.stream()
        .limit(limit)
        .forEach(each -> now.put(each, rows.containsKey(each) ? rows.get(each) : rowOf(each)));
    rows = now;
    List<Node> nodes = new ArrayList<>(now.values());
    if (wanted.size() > limit) nodes.add(earlier);
    if (!list.getChildren().equals(nodes)) list.getChildren().setAll(nodes);
  }

  private static Node rowOf(Activity.Row row) {
    String plain = Wording.forPerson(row.words());
    String why = Wording.forPerson(row.why());
    Label words = label(plain, "small-text");
    words.setTooltip(
        new Tooltip(
            (MOMENT.format(row.time()) + "  " + plain + "\n" + Text.cut(why, 160)).strip()));
    VBox text = new VBox(words);
    HBox.setHgrow(text, Priority.ALWAYS);
    if (!why.isEmpty())
      text.getChildren()
          .add(paragraph(Text.cut(why.replaceFirst("\\. .*", "."), 100), "problem", "small-text"));
    boolean today = DAY.format(row.time()).equals(DAY.format(Instant.now()));
    Label time = label((today ? CLOCK : DAY).format(row.time()), "muted", "small-text");
    time.setMinWidth(USE_PREF_SIZE);
    return styled(
        new HBox(new FontIcon(row.failed() ? Feather.ALERT_CIRCLE : Feather.CHECK), text, time),
        "deed",
        row.failed() ? "bad" : "good");
  }
}
