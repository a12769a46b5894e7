package dev.sidedesk.page.handler;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;

/**
 * Enters text in an input or a textarea. The first character goes alone, and shows whether the
 * field holds text, passes the focus on, or consumes it.
 */
record TextEntry(PageContext context, Field field, ActionSettler settler) {
  static final int MOST_KEYS = 500;
  static final int LONG_TEXT = 2000;

  /** How far a text got. */
  enum Outcome {
    SENT,
    /**
     * The field stayed as it was while it got the text. It has got it once, and must not get it
     * again.
     */
    CONSUMED,
    /** The focus left before the last character. */
    CUT_SHORT
  }

  Outcome enter(String text, String wanted, boolean append, String before) {
    field.focus(append);
    if (text.isEmpty()) {
      if (!append && !before.isEmpty()) press("\b");
      return Outcome.SENT;
    }
    if (text.length() > LONG_TEXT) {
      context.input().change(field, "insertLong", Json.object().put("text", text));
      return isEmptied(append, before) ? Outcome.CONSUMED : Outcome.SENT;
    }
    String first = Character.toString(text.codePointAt(0));
    String rest = text.substring(first.length());
    press(first);
    settler.rendered();
    boolean untouched = isEmptied(append, before);
    boolean fits = field.traits().maxLength() < 0 || field.traits().maxLength() >= wanted.length();
    String focus = followFocus();
    if (untouched || !fits || !focus.equals("same")) {
      if (!rest.isEmpty() && (focus.equals("away") || !typeKeys(rest))) return Outcome.CUT_SHORT;
      return untouched && isEmptied(append, before) ? Outcome.CONSUMED : Outcome.SENT;
    }
    insert(rest);
    settler.rendered();
    if (!(field.contentsIfKnown().orElse(null) instanceof Field.Contents held)
        || KeptText.isKept(field, wanted, held)) return Outcome.SENT;
    if (wasTakenOut(wanted, held.value())) return Outcome.CONSUMED;
    if (wanted.length() > MOST_KEYS || followFocus().equals("away")) return Outcome.SENT;
    field.focus(false);
    press("\b");
    return typeKeys(wanted) ? Outcome.SENT : Outcome.CUT_SHORT;
  }

  private boolean isEmptied(boolean append, String before) {
    return field
        .contentsIfKnown()
        .filter(held -> held.value().equals(append ? before : "") && held.group().isEmpty())
        .isPresent();
  }

  /**
   * Whether the page has moved the start of the text elsewhere, as a field for tags does at a
   * comma.
   */
  private boolean wasTakenOut(String wanted, String held) {
    return wanted.endsWith(held)
        && field.isEchoed(
            wanted.substring(0, wanted.length() - held.length()).split("[,; \n]", 2)[0]);
  }

  private String followFocus() {
    return context
        .frames()
        .ask(field.element().frame(), "followFocus", field.element().arguments(), String.class)
        .ifKnown()
        .orElse("away");
  }

  /**
   * Types key by key, through a group's boxes. False if the focus went to something else before the
   * last.
   */
  boolean typeKeys(String text) {
    if (text.length() > MOST_KEYS) {
      context.input().insert(text);
      return true;
    }
    int[] characters = text.codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      context.deadline().check();
      press(Character.toString(characters[i]));
      settler.rendered();
      if (followFocus().equals("away")) return i == characters.length - 1;
    }
    return true;
  }

  /** Types at whatever cursor the page keeps. */
  void send(String text) {
    field.focus(true);
    if (text.length() <= MOST_KEYS) text.codePoints().forEach(c -> press(Character.toString(c)));
    else
      for (String part : text.splitWithDelimiters("\n", -1)) {
        if (!part.isEmpty()) press(part);
      }
  }

  /** The last character goes in as a key, for pages that search or check on key events. */
  private void insert(String text) {
    if (text.isEmpty()) return;
    int last = text.offsetByCodePoints(text.length(), -1);
    if (last > 0) context.input().insert(text.substring(0, last));
    press(text.substring(last));
  }

  /**
   * What no key of a US keyboard gives is inserted. So is a line break in a field, where Enter
   * might send a form or a message.
   */
  private void press(String text) {
    if (text.equals("\b")) context.input().press(new Key("Backspace", 0));
    else if (text.equals("\n") && field.kind() != Field.Kind.LINES)
      context.input().press(new Key("Enter", 0));
    else if (text.length() == 1 && text.charAt(0) >= ' ' && text.charAt(0) < 0x7F)
      context.input().press(new Key(text, 0));
    else context.input().insert(text);
  }
}
