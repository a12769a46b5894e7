package dev.sidedesk.page.chromium;

import java.nio.file.Path;
import java.util.List;

/**
 * What a headless browser cannot show the person itself. Each is called on a thread that may wait.
 */
public interface Person {
  boolean isActing();

  List<Path> chooseFiles(boolean several);

  /** One entry of a list. The group is empty where it has none. */
  record Option(String label, String group, boolean disabled) {}

  /** A drop-down list. One that {@code suggests} leaves typing to its field. */
  record OptionList(List<Option> options, int selected, boolean suggests) {}

  /** A calendar's days, each as YYYY-MM-DD or empty. */
  record Days(String day, String min, String max) {}

  /** What lies under a context menu. An address is empty where there is none. */
  record MenuTarget(String link, String image, boolean editable, boolean selected) {}

  /** The index that they pick, or -1. */
  int pick(OptionList list);

  /** The colour that they pick, as #rrggbb, or empty. */
  String pickColour(String shown);

  void copied(String text);

  /** The day that they pick from a calendar, as YYYY-MM-DD, or empty. */
  String pickDay(Days days);

  /** Shows the context menu. It does not wait. */
  void showMenu(MenuTarget target);

  /** Takes a CSS cursor's name, and a tooltip or nothing. It does not wait. */
  void showAtPointer(String cursor, String tooltip);
}
