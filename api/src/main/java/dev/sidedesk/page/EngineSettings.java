package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Step;
import org.jspecify.annotations.Nullable;

/** Which engine a tab is on, and what it emulates there. */
record EngineSettings(boolean chromium, @Nullable String colorScheme, boolean mobile) {
  static final EngineSettings PLAIN = new EngineSettings(false, null, false);
  static final EngineSettings CHROMIUM = new EngineSettings(true, null, false);

  static EngineSettings of(JsonNode saved) {
    return new EngineSettings(
        saved.path("engine").asText().equals("chromium"),
        Json.optional(saved, "color_scheme"),
        saved.path("mobile").asBoolean());
  }

  ObjectNode saved() {
    return Json.object()
        .put("engine", chromium ? "chromium" : "webview")
        .put("color_scheme", colorScheme)
        .put("mobile", mobile);
  }

  /** What a step makes of this. */
  EngineSettings after(Step step) {
    if (step.engine() == null ? chromium : step.engine().equals("chromium"))
      return new EngineSettings(
          true,
          step.colorScheme() == null ? colorScheme : step.colorScheme(),
          requireNonNullElse(step.mobile(), mobile));
    if (step.colorScheme() != null || Boolean.TRUE.equals(step.mobile()))
      throw new Failure(
          ErrorCode.WRONG_ENGINE,
          "WebView cannot emulate \"color_scheme\" or \"mobile\". Add \"engine\": \"chromium\".");
    return PLAIN;
  }

  @Override
  public String toString() {
    return (chromium ? "Chromium" : "WebView")
        + (colorScheme == null ? "" : ", " + colorScheme)
        + (mobile ? ", as a phone" : "");
  }
}
