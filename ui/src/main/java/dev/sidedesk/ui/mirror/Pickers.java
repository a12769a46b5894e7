package dev.sidedesk.ui.mirror;

import atlantafx.base.controls.Calendar;
import atlantafx.base.theme.Styles;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.chromium.Person;
import dev.sidedesk.page.chromium.Person.Option;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.event.EventHandler;
import javafx.scene.control.DateCell;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/**
 * The content of the popups that stand in for a browser's own pickers. Each gives its answer to
 * {@code pick}.
 */
final class Pickers {
  private static final double ROW = 28;
  private static final int ROWS_SHOWN = 12;

  private Pickers() {}

  /** A row of a list. A group's heading has the index -1. */
  private record Choice(String label, int index, boolean enabled, boolean indented) {}

  static Region list(Person.OptionList list, double width, Consumer<Integer> pick) {
    ListView<Choice> rows = new ListView<>();
    String group = "";
    int longest = 0;
    for (int i = 0; i < list.options().size(); i++) {
      Option option = list.options().get(i);
      if (!option.group().isEmpty() && !option.group().equals(group))
        rows.getItems().add(new Choice(Text.line(option.group(), 80), -1, false, false));
      group = option.group();
      rows.getItems()
          .add(new Choice(Text.line(option.label(), 80), i, !option.disabled(), !group.isEmpty()));
      longest = Math.max(longest, rows.getItems().getLast().label().length());
      if (i == list.selected()) rows.getSelectionModel().selectLast();
    }
    rows.getStyleClass().add("page-picker");
    rows.setFixedCellSize(ROW);
    rows.setPrefSize(
        Math.max(width, 60 + 7.5 * longest),
        ROW * Math.min(ROWS_SHOWN, rows.getItems().size()) + 4);
    rows.scrollTo(Math.max(0, rows.getSelectionModel().getSelectedIndex() - ROWS_SHOWN / 2));
    rows.setCellFactory(_ -> cell(pick));
    rows.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ESCAPE) pick.accept(-1);
      else if (event.getCode() == KeyCode.ENTER
          && rows.getSelectionModel().getSelectedItem() instanceof Choice choice
          && choice.enabled()) {
        pick.accept(choice.index());
        event.consume();
      }
    });
    rows.setOnKeyTyped(list.suggests() ? _ -> pick.accept(-1) : typeAhead(rows));
    return rows;
  }

  private static ListCell<Choice> cell(Consumer<Integer> pick) {
    ListCell<Choice> cell =
        new ListCell<>() {
          @Override
          protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            setText(choice == null ? null : (choice.indented() ? "    " : "") + choice.label());
            setDisable(choice != null && !choice.enabled());
          }
        };
    cell.setOnMouseClicked(_ -> {
      if (cell.getItem() != null) pick.accept(cell.getItem().index());
    });
    return cell;
  }

  /** Selects the first row that starts with the letters typed without a pause. */
  private static EventHandler<KeyEvent> typeAhead(ListView<Choice> rows) {
    StringBuilder typed = new StringBuilder();
    AtomicLong last = new AtomicLong(System.nanoTime());
    return event -> {
      if (System.nanoTime() - last.getAndSet(System.nanoTime()) > 1_000_000_000) typed.setLength(0);
      String start = typed.append(event.getCharacter()).toString();
      rows.getItems().stream()
          .filter(choice ->
              choice.enabled() && choice.label().regionMatches(true, 0, start, 0, start.length()))
          .findFirst()
          .ifPresent(choice -> {
            rows.getSelectionModel().select(choice);
            rows.scrollTo(choice);
          });
      event.consume();
    };
  }

  static Region calendar(Person.Days days, Consumer<String> pick) {
    Calendar calendar = new Calendar(dayOf(days.day()).orElse(null));
    calendar.setDayCellFactory(_ ->
        new DateCell() {
          @Override
          public void updateItem(@Nullable LocalDate day, boolean empty) {
            super.updateItem(day, empty);
            setDisable(
                day != null
                    && (dayOf(days.min()).filter(day::isBefore).isPresent()
                        || dayOf(days.max()).filter(day::isAfter).isPresent()));
          }
        });
    calendar.valueProperty().addListener((_, _, day) -> pick.accept(String.valueOf(day)));
    return calendar;
  }

  private static Optional<LocalDate> dayOf(String text) {
    try {
      return Optional.of(LocalDate.parse(text));
    } catch (DateTimeParseException none) {
      return Optional.empty();
    }
  }

  static Region palette(String shown, Consumer<String> pick) {
    TilePane swatches = new TilePane(3, 3);
    swatches.setPrefColumns(10);
    for (int i = 0; i < 60; i++) {
      int shade = i / 10;
      Color colour =
          i % 10 == 0
              ? Color.gray(1 - shade / 5.0)
              : Color.hsb(
                  40.0 * (i % 10 - 1),
                  Math.min(1, 0.2 + 0.27 * shade),
                  Math.min(1, 1.75 - 0.27 * shade));
      String hex = "#" + colour.toString().substring(2, 8);
      Rectangle swatch = new Rectangle(20, 20, colour);
      swatch.setStroke(Color.gray(0.5, 0.4));
      swatch.setAccessibleText(hex);
      swatch.setOnMouseClicked(_ -> pick.accept(hex));
      swatches.getChildren().add(swatch);
    }
    TextField typed = new TextField(shown);
    typed.setAccessibleText("Colour");
    typed.setOnAction(_ -> {
      String hex = typed.getText().strip().replaceFirst("^#?", "#").toLowerCase(Locale.ROOT);
      if (hex.matches("#[0-9a-f]{6}")) pick.accept(hex);
      else typed.pseudoClassStateChanged(Styles.STATE_DANGER, true);
    });
    VBox box = new VBox(8, swatches, typed);
    box.getStyleClass().addAll("page-picker", "palette-box");
    return box;
  }
}
