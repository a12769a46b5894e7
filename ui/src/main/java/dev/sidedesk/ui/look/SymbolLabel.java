package dev.sidedesk.ui.look;

import dev.sidedesk.client.Address;
import java.util.regex.Pattern;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/**
 * One line of text whose emoji come from the bundled font. JavaFX draws blanks for a colour font on
 * Linux, and has no list of fonts to fall back on.
 */
public final class SymbolLabel extends HBox {
  public static final String EMOJI_FONT = "Noto Emoji";
  private static final Pattern RUN =
      Pattern.compile(
          "([\\p{IsExtended_Pictographic}&&[^\\x00-\\xff]]+)|.+?(?=[\\p{IsExtended_Pictographic}&&[^\\x00-\\xff]]|$)");

  private final String[] classes;
  private String text = "";

  public SymbolLabel(String... classes) {
    this.classes = classes;
    setAlignment(Pos.CENTER_LEFT);
    setMinWidth(0);
  }

  /** Whether the bundled font should draw a character. macOS has its own, in colour. */
  public static boolean isEmoji(int code) {
    return !Address.MAC && code > 0x2122 && Character.isEmoji(code);
  }

  public void setText(String now) {
    if (now.equals(text)) return;
    text = now;
    String plain =
        now.replaceAll("[\\uFE0E\\uFE0F\\u200D]", "")
            .replace('\u23F5', '\u25B6')
            .replace('\u23F4', '\u25C0');
    getChildren().setAll(RUN.matcher(plain).results().map(run -> part(run.group())).toList());
  }

  private Label part(String run) {
    Label label = Parts.label(run, classes);
    label.setMinWidth(0);
    if (!isEmoji(run.codePointAt(0))) return label;
    label.setStyle("-fx-font-family: '" + EMOJI_FONT + "'; -fx-font-weight: normal");
    label.setMinWidth(USE_PREF_SIZE);
    return label;
  }
}
