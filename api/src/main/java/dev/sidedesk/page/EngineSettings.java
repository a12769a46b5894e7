package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.operation.Emulate;
import dev.sidedesk.operation.ParsedStep;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import org.jspecify.annotations.Nullable;

/** Which engine a tab is on, and what it emulates there. */
record EngineSettings(EngineKind kind, @Nullable String colorScheme, boolean mobile) {
  static EngineSettings plain(EngineKind kind) {
    return new EngineSettings(kind, null, false);
  }

  static EngineSettings of(JsonNode saved) {
    return new EngineSettings(
        EngineKind.of(saved.path("engine").asText("webview")),
        Json.optional(saved, "color_scheme"),
        saved.path("mobile").asBoolean());
  }

  ObjectNode saved() {
    return Json.object()
        .put("engine", kind.wire())
        .put("color_scheme", colorScheme)
        .put("mobile", mobile);
  }

  /** What a step makes of this. */
  EngineSettings after(ParsedStep step) {
    if (!(step.find(Emulate.class).orElse(null) instanceof Emulate wanted)) return this;
    EngineKind next = wanted.engine() == null ? kind : EngineKind.of(wanted.engine());
    if (next == EngineKind.CHROMIUM)
      return new EngineSettings(
          next,
          wanted.colorScheme() == null ? colorScheme : wanted.colorScheme(),
          requireNonNullElse(wanted.mobile(), mobile));
    if (wanted.colorScheme() != null || Boolean.TRUE.equals(wanted.mobile()))
      throw new Failure(
          ErrorCode.WRONG_ENGINE,
          "WebView cannot emulate \"color_scheme\" or \"mobile\". Add \"engine\": \"chromium\".");
    return plain(next);
  }

  @Override
  public String toString() {
    return kind.label()
        + (colorScheme == null ? "" : ", " + colorScheme)
        + (mobile ? ", as a phone" : "");
  }
}
