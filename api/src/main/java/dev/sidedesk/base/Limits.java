package dev.sidedesk.base;

/** The limits that callers can rely on. Past one comes a refusal or a marked cut. */
public final class Limits {
  private Limits() {}

  public static final int REQUEST_BYTES = 8 * 1024 * 1024;
  public static final String REQUEST_TOO_LARGE =
      "A request can be at most 8 MB. Put large text in a file and pass its path.";
  public static final int NESTING = 64;
  public static final int STEPS = 200;
  public static final int LIST_ITEMS = 10_000;
  public static final int TABS = 100;
  public static final int SCROLLBACK_LINES = 10_000;
  public static final int REPLY_CHARACTERS = 40_000;
  public static final int OUTLINE_CHARACTERS = 12_000;

  /** An outline longer than this is sent as its changes after an action. */
  public static final int WHOLE_OUTLINE_CHARACTERS = 2_000;

  /** How much one {@code read}, or one command's output, returns. */
  public static final int READ_CHARACTERS = 16_000;

  public static final int PICTURE_PIXELS = 2_000;
  public static final int SCREENSHOTS_KEPT = 30;
}
