package dev.sidedesk.page.engine;

import java.util.Locale;

/** The browser engines. */
public enum EngineKind {
  WEBVIEW("WebView"),
  CHROMIUM("Chromium");

  private final String label;

  EngineKind(String label) {
    this.label = label;
  }

  public static EngineKind of(String wire) {
    return valueOf(wire.toUpperCase(Locale.ROOT));
  }

  public String wire() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String label() {
    return label;
  }
}
