package dev.sidedesk.operation;

import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.Kind;
import org.jspecify.annotations.Nullable;

/** Chooses a page's engine, and what that emulates. */
public record Emulate(
    @Doc(
            value =
                "The page's engine. Moving a tab to the other keeps its address and cookies. Chromium has WebAssembly, WebGL, IndexedDB, Web Crypto and service workers.",
            choices = {"webview", "chromium"},
            on = Kind.BROWSER)
        @Nullable String engine,
    @Doc(
            value = "The colour scheme that the page is told of. Chromium only.",
            choices = {"light", "dark"},
            on = Kind.BROWSER)
        @Nullable String colorScheme,
    @Doc(
            value = "Emulates a phone: its viewport, touch support and user agent. Chromium only.",
            on = Kind.BROWSER)
        @Nullable Boolean mobile)
    implements PageOperation {
  @Override
  public String describe() {
    return "change the engine's settings";
  }
}
