package dev.sidedesk.page.check;

import dev.sidedesk.base.Text;

/**
 * One declaration that applies to an element, as cascade.js gives it.
 *
 * @param sheet the number by which the frame knows its sheet; -1 for a style attribute
 * @param ordinal how many earlier rules of the sheet have the same selector
 * @param condition its media, container or layer, or empty
 */
record Declaration(
    int sheet, String selector, int ordinal, String property, String value, String condition) {
  @Override
  public String toString() {
    String text = property + ": " + Text.line(value, 80);
    return sheet < 0
        ? "style=\"" + text + "\""
        : (condition.isEmpty() ? "" : Text.line(condition, 60) + " ")
            + Text.line(selector, 70)
            + " { "
            + text
            + " }";
  }
}
