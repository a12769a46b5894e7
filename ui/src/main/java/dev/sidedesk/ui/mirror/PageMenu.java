package dev.sidedesk.ui.mirror;

import javafx.scene.control.ContextMenu;

/** Makes a page's context menu. A view that has one holds it as its user data. */
public interface PageMenu {
  /** The link is empty where the pointer is on none. */
  ContextMenu forLink(String link);
}
