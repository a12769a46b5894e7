package dev.sidedesk.ui.look;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The small controls that views are built from. Each gets an accessible name. */
public final class Parts {
  private Parts() {}

  public static <T extends Node> T styled(T node, String... classes) {
    node.getStyleClass().addAll(classes);
    return node;
  }

  public static <T extends Node> T named(T node, String name) {
    node.setAccessibleText(name);
    return node;
  }

  /**
   * Says which tab a node is for. An id would not do: JavaFX keeps the styles of each id for good.
   */
  public static void tag(Node node, String tab) {
    node.setUserData(tab);
  }

  public static Label label(String text, String... classes) {
    return styled(new Label(text), classes);
  }

  /** A label that wraps rather than cuts. */
  public static Label paragraph(String text, String... classes) {
    Label label = label(text, classes);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** Makes a button an icon alone, with its name as the tip. */
  public static <T extends ButtonBase> T iconic(T button, Feather icon, String name) {
    button.setGraphic(new FontIcon(icon));
    button.setTooltip(new Tooltip(name));
    button.setMinWidth(Region.USE_PREF_SIZE);
    return named(styled(button, "tool"), name.replaceFirst(" \\(.*", ""));
  }

  public static Button icon(Feather icon, String name, Runnable action) {
    Button button = iconic(new Button(), icon, name);
    button.setOnAction(_ -> action.run());
    return button;
  }

  public static Button button(String text, Runnable action, String... classes) {
    Button button = named(styled(new Button(text), classes), text);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return button;
  }

  public static TextField field(String name) {
    TextField field = named(new TextField(), name);
    field.setPromptText(name);
    HBox.setHgrow(field, Priority.ALWAYS);
    return field;
  }

  public static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    return item;
  }

  public static HBox row(String style, Node... children) {
    return styled(new HBox(children), "line", style);
  }

  public static Region spring() {
    Region spring = new Region();
    HBox.setHgrow(spring, Priority.ALWAYS);
    return spring;
  }

  public static void shown(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  /** Keeps a region's children inside it. */
  public static void clip(Region region) {
    Rectangle clip = new Rectangle();
    clip.widthProperty().bind(region.widthProperty());
    clip.heightProperty().bind(region.heightProperty());
    region.setClip(clip);
  }

  /** An item with a tick if it is the present choice. */
  public static MenuItem choice(String text, boolean chosen, Runnable action) {
    CheckMenuItem item = new CheckMenuItem(text);
    item.setMnemonicParsing(false);
    item.setSelected(chosen);
    item.setOnAction(_ -> action.run());
    return item;
  }

  /** Has a menu's items made each time that it opens, so that they are current. */
  public static MenuButton withItems(MenuButton button, Supplier<List<MenuItem>> items) {
    button.setOnShowing(_ -> button.getItems().setAll(items.get()));
    return button;
  }

  public static ScrollPane scrolling(Node content) {
    ScrollPane scroll = new ScrollPane(content);
    scroll.setFitToWidth(true);
    scroll.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    VBox.setVgrow(scroll, Priority.ALWAYS);
    return scroll;
  }

  public static void copy(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }
}
