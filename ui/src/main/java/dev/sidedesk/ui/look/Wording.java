package dev.sidedesk.ui.look;

import dev.sidedesk.base.Size;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.tab.Tab;
import java.nio.file.Path;
import java.util.Map;

/** Turns what was written for an agent into words for the person. */
public final class Wording {
  private Wording() {}

  /** The text without refs, tabs' ids and advice on fields, and addressed to the person. */
  public static String forPerson(String text) {
    return text.replaceAll("(?<=[.:]) [^.]*\"[a-z_]+\"(:| with| or| for|\\.|,).*", "")
        .replaceAll("\\be\\d+ (?=[a-z]+\\b)", "")
        .replaceAll("\\be\\d+\\b", "an element")
        .replaceAll("(?<=^|\\. )[wtd]\\d+\\b", "This tab")
        .replaceAll("(?<= )[wtd]\\d+\\b", "this tab")
        .replaceAll(" in the Sidedesk window\\b.*", ".")
        .replace("The person", "You")
        .replace("the person", "you");
  }

  public static String attention(Tab tab) {
    return tab.attention().equals("bell") ? "It rang the bell" : tab.attention();
  }

  /** A folder with the home as ~. */
  public static String folder(Path folder, Map<String, String> env) {
    return folder.startsWith(Home.user(env))
        ? ("~/" + Home.user(env).relativize(folder)).replaceFirst("/$", "")
        : folder.toString();
  }

  /** A size, with the percentage at which it is drawn if that is less than whole. */
  public static String scaled(Size size, double scale) {
    return size + (scale < 1 ? " · " + Math.round(scale * 100) + "%" : "");
  }
}
