package dev.sidedesk.ui.window.sheet;

import static dev.sidedesk.ui.look.Parts.button;
import static dev.sidedesk.ui.look.Parts.field;
import static dev.sidedesk.ui.look.Parts.icon;
import static dev.sidedesk.ui.look.Parts.label;
import static dev.sidedesk.ui.look.Parts.named;
import static dev.sidedesk.ui.look.Parts.paragraph;
import static dev.sidedesk.ui.look.Parts.row;
import static dev.sidedesk.ui.look.Parts.scrolling;
import static dev.sidedesk.ui.look.Parts.shown;
import static dev.sidedesk.ui.look.Parts.spring;
import static dev.sidedesk.ui.look.Parts.styled;

import atlantafx.base.controls.Tile;
import atlantafx.base.controls.ToggleSwitch;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.window.command.WindowActions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.scene.text.Font;
import org.kordamp.ikonli.feather.Feather;

/** The settings, the goal key and the secrets. Each change is saved as it is made. */
public final class SettingsSheet extends VBox {
  private static final String BUNDLED = Look.MONOSPACED;

  private final WindowActions actions;
  private final Map<String, String> env;
  private final VBox secrets = new VBox(4);
  private final Label problem = paragraph("", "problem");
  private final Tile key = new Tile("Goal key", "");
  private Runnable close = () -> {};

  public SettingsSheet(WindowActions actions) {
    this.actions = actions;
    env = actions.desk().owners().env();
    Settings now = Look.settings().get();
    ToggleSwitch wake = new ToggleSwitch();
    wake.setSelected(now.wake());
    wake.selectedProperty().addListener((_, _, on) -> save("wake", BooleanNode.valueOf(on)));
    List<String> sizes = Stream.of(10, 12, 13, 15, 17, 18, 20, 24).map(String::valueOf).toList();
    key.setAction(keyEntry());
    VBox list =
        new VBox(
            theme(now),
            tile(
                "Terminal font",
                "",
                choice("font", fixedWidthFonts(), now.font().isEmpty() ? BUNDLED : now.font())),
            tile(
                "Font size",
                "",
                choice("font_size", sizes, "" + Math.round(now.fontSize()), Json::read)),
            tile(
                "Shell",
                "For new terminals.",
                text("shell", now.shell(), env.getOrDefault("SHELL", "bash"))),
            tile(
                "Editor",
                "Opens file:line links. It may hold {file} and {line}.",
                text("editor", now.editor(), "code")),
            tile(
                "Default engine",
                "Auto moves a page to Chromium when it needs that.",
                choice("engine", Settings.ENGINES, now.engine())),
            tile("Wake agents", "Sending a comment starts a turn in an idle agent.", wake),
            key,
            new Tile("Secrets", "Agents type them as {{secret:NAME}}, and never see them."),
            secrets,
            secretEntry());
    shown(problem, false);
    styled(this, "sheet", "settings")
        .getChildren()
        .addAll(
            row(
                "head",
                label("Settings", "headline"),
                spring(),
                button("Done", () -> close.run(), "accent")),
            problem,
            scrolling(list));
    setMaxSize(660, 720);
    change(() -> {});
  }

  public void show() {
    close = actions.sheets().show(this, Pos.CENTER, true, () -> {});
  }

  private static List<String> fixedWidthFonts() {
    return Stream.concat(
            Stream.of(BUNDLED),
            Font.getFamilies().stream()
                .filter(name ->
                    name.matches("(?i).*(mono|code|courier|consol|menlo|monaco|hack|iosevka).*")))
        .distinct()
        .toList();
  }

  private static Tile tile(String title, String description, Node control) {
    Tile tile = new Tile(title, description.isEmpty() ? null : description);
    tile.setAction(named(control, title));
    return tile;
  }

  private Node choice(String name, List<String> values, String chosen) {
    return choice(name, values, chosen, TextNode::valueOf);
  }

  private Node choice(
      String name, List<String> values, String chosen, Function<String, JsonNode> json) {
    ComboBox<String> box = new ComboBox<>(FXCollections.observableArrayList(values));
    box.setValue(chosen);
    box.setPrefWidth(200);
    box.valueProperty().addListener((_, _, value) -> save(name, json.apply(value)));
    return box;
  }

  private Node text(String name, String value, String example) {
    TextField field = new TextField(value);
    field.setPromptText(example);
    field.setPrefWidth(200);
    field.setOnAction(_ -> save(name, TextNode.valueOf(field.getText())));
    field
        .focusedProperty()
        .addListener((_, _, focused) -> {
          if (!focused && !field.getText().equals(value))
            save(name, TextNode.valueOf(field.getText()));
        });
    return field;
  }

  private static PasswordField hidden(String name) {
    PasswordField field = named(new PasswordField(), name);
    field.setPromptText(name);
    field.setPrefWidth(140);
    return field;
  }

  private Node keyEntry() {
    PasswordField field = hidden("OpenRouter key");
    Button save =
        named(
            button(
                "Save",
                () -> {
                  String value = field.getText();
                  change(() -> Secrets.of(env).saveKey(value), field);
                }),
            "Save the key");
    return row("actions", field, save);
  }

  private Node secretEntry() {
    TextField name = field("Secret's name");
    PasswordField value = hidden("Its value");
    TextField site = field("Only on this site");
    Runnable add =
        () -> {
          String called = name.getText().strip();
          String secret = value.getText();
          String host = site.getText().strip();
          change(() -> Secrets.of(env).save(called, secret, host), name, value, site);
        };
    return row("secret", name, value, site, named(button("Add", add), "Add the secret"));
  }

  private interface Change {
    void make() throws IOException;
  }

  private void save(String name, JsonNode value) {
    change(() -> {
      if (name.equals("shell")
          && !value.asText().isBlank()
          && !Programs.exists(value.asText().strip(), env))
        throw new Failure(
            ErrorCode.NO_PROGRAM,
            "There is no program " + value.asText() + ". Give a shell's name or its full path.");
      Settings.change(env, name, value);
    });
  }

  /**
   * Makes a change off the FX thread, and then shows what is on the disk. The fields are emptied
   * only if it worked.
   */
  private void change(Change change, TextField... entered) {
    Thread.startVirtualThread(() -> {
      try {
        change.make();
        Settings saved = Settings.read(env);
        boolean hasKey = Secrets.of(env).key().isPresent();
        List<Secrets.Secret> all = Secrets.of(env).all();
        Fx.later(() -> {
          Look.settings().set(saved);
          Stream.of(entered).forEach(TextField::clear);
          key.setDescription(
              hasKey
                  ? "Saved. It is sent to OpenRouter only."
                  : "Lets agents hand routine clicks to a small model.");
          secrets.getChildren().setAll(all.stream().map(this::secretRow).toList());
          shown(problem, false);
        });
      } catch (IOException | Failure e) {
        Fx.later(() -> {
          problem.setText(e.getMessage());
          shown(problem, true);
        });
      }
    });
  }

  private Node secretRow(Secrets.Secret secret) {
    String name = secret.name();
    Label site = label(secret.site().isEmpty() ? "" : "only on " + secret.site(), "muted");
    Button forget = icon(Feather.TRASH_2, "Forget " + name, () -> forget(name));
    return row("secret", label(name), site, spring(), forget);
  }

  private void forget(String name) {
    Runnable forget = () -> change(() -> Secrets.of(env).forget(name));
    actions.confirm(
        true, "Forget " + name + "?", "Its value cannot be brought back.", "Forget", forget);
  }

  /** The theme that is applied, which cannot be changed here while the variable names it. */
  private Tile theme(Settings now) {
    String forced = env.getOrDefault("SIDEDESK_THEME", "");
    boolean fixed = forced.equals("light") || forced.equals("dark");
    Node choice = choice("theme", Settings.THEMES, fixed ? forced : now.theme());
    choice.setDisable(fixed);
    return tile(
        "Theme",
        fixed ? "SIDEDESK_THEME sets it, until Sidedesk starts without that." : "",
        choice);
  }
}
