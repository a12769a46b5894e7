package dev.sidedesk.page;

import java.util.Locale;

/** The browser engines. */
enum EngineKind {
  WEBVIEW("WebView"),
  CHROMIUM("Chromium");

  private final String label;

  EngineKind(String label) {
    this.label = label;
  }

  static EngineKind of(String wire) {
    return valueOf(wire.toUpperCase(Locale.ROOT));
  }

  String wire() {
    return name().toLowerCase(Locale.ROOT);
  }

  String label() {
    return label;
  }
}
