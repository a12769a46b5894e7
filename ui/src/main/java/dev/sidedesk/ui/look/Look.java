package dev.sidedesk.ui.look;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.sidedesk.base.store.Settings;
import java.util.List;
import java.util.Map;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Parent;
import javafx.scene.image.Image;
import javafx.scene.text.Font;

/**
 * The theme, which follows the system's light or dark setting unless {@code SIDEDESK_THEME} or the
 * settings name one. FX thread only.
 */
public final class Look {
  private Look() {}

  public static final String MONOSPACED = "JetBrains Mono";

  private static final BooleanProperty DARK = new SimpleBooleanProperty();
  private static final ObjectProperty<Settings> SETTINGS =
      new SimpleObjectProperty<>(Settings.DEFAULT);

  public static void install(Map<String, String> env) {
    for (String font :
        List.of(
            "Inter-Regular.otf",
            "Inter-Bold.otf",
            "JetBrainsMono-Regular.ttf",
            "JetBrainsMono-Bold.ttf",
            "JetBrainsMono-Italic.ttf",
            "JetBrainsMono-BoldItalic.ttf",
            "NotoEmoji-Regular.ttf")) {
      Font.loadFont(address(font), 13);
    }
    String forced = env.getOrDefault("SIDEDESK_THEME", "");
    DARK.bind(
        Bindings.createBooleanBinding(
            () -> {
              String theme =
                  forced.equals("dark") || forced.equals("light") ? forced : SETTINGS.get().theme();
              return theme.equals("dark")
                  || (!theme.equals("light")
                      && Platform.getPreferences().getColorScheme() == ColorScheme.DARK);
            },
            Platform.getPreferences().colorSchemeProperty(),
            SETTINGS));
    DARK.subscribe(dark ->
        Application.setUserAgentStylesheet(
            (dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet()));
  }

  public static ReadOnlyBooleanProperty dark() {
    return DARK;
  }

  /** The settings that views follow. */
  public static ObjectProperty<Settings> settings() {
    return SETTINGS;
  }

  /** Gives a window's root the application's styles. */
  public static void dress(Parent root) {
    dressPopup(root);
    DARK.subscribe(dark -> root.pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), dark));
  }

  /**
   * Gives a popup's root the application's styles. It is shown too briefly to follow a change of
   * theme.
   */
  public static void dressPopup(Parent root) {
    root.getStylesheets().add(address("sidedesk.css"));
    root.getStyleClass().add("sidedesk");
    root.pseudoClassStateChanged(PseudoClass.getPseudoClass("dark"), DARK.get());
  }

  public static Image icon(int pixels) {
    return new Image(address("icon.png"), pixels, pixels, true, true);
  }

  private static String address(String name) {
    return requireNonNull(Look.class.getResource(name)).toExternalForm();
  }
}
