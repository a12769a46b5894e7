package dev.sidedesk.ui.window.panel;

import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.sidedesk.page.PageTools;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A page's requests as a table, with the chosen one's headers and bodies beside it. */
final class NetworkView extends HBox {
  private final TableView<PageTools.RequestRow> table =
      named(styled(new TableView<>(), Styles.DENSE, Tweaks.EDGE_TO_EDGE), "Requests");
  private final TextArea details = PageDrawer.details();

  NetworkView(PageTools tools) {
    column("Address", 300, row -> row.address().replaceFirst("^https?://", ""));
    column("Status", 84, PageTools.RequestRow::status);
    column("Method", 70, PageTools.RequestRow::method);
    column("Type", 84, PageTools.RequestRow::type);
    TableColumn<PageTools.RequestRow, Long> time = column("Time", 76, PageTools.RequestRow::millis);
    time.setCellFactory(_ ->
        new TableCell<>() {
          @Override
          protected void updateItem(@Nullable Long millis, boolean empty) {
            super.updateItem(millis, empty);
            setText(millis == null ? null : millis < 0 ? "…" : millis + " ms");
          }
        });
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    table.setFixedCellSize(22);
    table.setPlaceholder(label("Nothing yet", "muted"));
    table.setRowFactory(_ -> {
      TableRow<PageTools.RequestRow> row = new TableRow<>();
      row.itemProperty()
          .subscribe(item ->
              row.pseudoClassStateChanged(
                  PseudoClass.getPseudoClass("failed"), item != null && item.failed()));
      return row;
    });
    table
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe(row -> {
          shown(details, row != null);
          String text = row == null ? "" : tools.details(row);
          if (row != null && !text.equals(details.getText())) details.setText(text);
        });
    setHgrow(table, Priority.ALWAYS);
    getChildren().addAll(table, details);
  }

  private <T> TableColumn<PageTools.RequestRow, T> column(
      String title, double width, Function<PageTools.RequestRow, T> value) {
    TableColumn<PageTools.RequestRow, T> column = new TableColumn<>(title);
    column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(value.apply(cell.getValue())));
    column.setPrefWidth(width);
    column.setMinWidth(44);
    if (!table.getColumns().isEmpty()) column.setMaxWidth(width + 30);
    table.getColumns().add(column);
    return column;
  }

  void show(List<PageTools.RequestRow> now) {
    if (now.equals(table.getItems())) return;
    PageTools.RequestRow chosen = table.getSelectionModel().getSelectedItem();
    table.getItems().setAll(now);
    table.sort();
    now.stream()
        .filter(row -> chosen != null && row.id().equals(chosen.id()))
        .findFirst()
        .ifPresentOrElse(
            table.getSelectionModel()::select,
            () -> {
              if (table.getSortOrder().isEmpty()) table.scrollTo(now.size() - 1);
            });
  }
}
