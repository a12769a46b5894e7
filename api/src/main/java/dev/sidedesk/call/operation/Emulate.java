package dev.sidedesk.call.operation;

import org.jspecify.annotations.Nullable;

/** Chooses a page's engine, and what that emulates. */
public record Emulate(
    @Doc(
            value =
                "The page's engine. auto, the default, opens project files on WebView, and addresses on Chromium where one is installed. A move keeps the address, cookies and storage.",
            choices = {"webview", "chromium", "auto"},
            on = Kind.BROWSER)
        @Nullable String engine,
    @Doc(
            value = "The colour scheme that the page is told of.",
            choices = {"light", "dark"},
            on = Kind.BROWSER)
        @Nullable String colorScheme,
    @Doc(
            value =
                "Emulates a phone: its viewport, touch support and user agent. It needs Chromium.",
            on = Kind.BROWSER)
        @Nullable Boolean mobile)
    implements PageOperation {
  /** An operation that only chooses the engine. For null it changes nothing. */
  public static Emulate onEngine(@Nullable String engine) {
    return new Emulate(engine, null, null);
  }

  @Override
  public String describe() {
    return "change the engine's settings";
  }
}
