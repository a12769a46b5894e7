package dev.sidedesk.page.chromium;

import java.nio.file.Path;
import java.util.List;

/**
 * What a headless browser cannot show the person itself. Each is called on a thread that may wait.
 */
public interface Person {
  boolean isActing();

  List<Path> chooseFiles(boolean several);

  /** The index that they pick from a drop-down list, or -1. */
  int pick(List<String> options, int selected);

  void copied(String text);

  /** The day that they pick from a calendar, as YYYY-MM-DD, or empty. */
  String pickDay(String shown);

  /** Shows the context menu; the link is empty where there is none. It does not wait. */
  void showMenu(String link);

  /** Takes a CSS cursor's name. It does not wait. */
  void showCursor(String name);
}
