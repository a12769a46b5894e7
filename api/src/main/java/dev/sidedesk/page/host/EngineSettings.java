package dev.sidedesk.page.host;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Settings;
import dev.sidedesk.call.operation.Emulate;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.net.Network;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Which engine a tab is on, whether each address chooses that anew, and what it emulates. */
public record EngineSettings(
    EngineKind kind, boolean auto, @Nullable String colorScheme, boolean mobile) {
  private static final String AUTO = "auto";

  public static EngineSettings named(EngineKind kind) {
    return new EngineSettings(kind, false, null, false);
  }

  /** What a caller's new tabs start with. */
  public static EngineSettings initial(Map<String, String> env, String projects) {
    String chosen = env.getOrDefault("SIDEDESK_ENGINE", "").strip().toLowerCase(Locale.ROOT);
    if (chosen.isEmpty()) chosen = projects.isEmpty() ? Settings.read(env).engine() : projects;
    return switch (chosen) {
      case "", AUTO -> new EngineSettings(EngineKind.WEBVIEW, true, null, false);
      case "webview", "chromium" -> named(EngineKind.of(chosen));
      default ->
          throw new Failure(
              ErrorCode.BAD_SETTING,
              "SIDEDESK_ENGINE is "
                  + Text.quote(chosen, 40)
                  + ". Set it to auto, webview or chromium.");
    };
  }

  static EngineSettings of(JsonNode saved) {
    return new EngineSettings(
        EngineKind.of(saved.path("engine").asText("webview")),
        saved.path(AUTO).asBoolean(),
        Json.optional(saved, "color_scheme"),
        saved.path("mobile").asBoolean());
  }

  ObjectNode saved() {
    return Json.object()
        .put("engine", kind.wire())
        .put(AUTO, auto)
        .put("color_scheme", colorScheme)
        .put("mobile", mobile);
  }

  public EngineSettings on(EngineKind other) {
    return new EngineSettings(other, auto, colorScheme, mobile);
  }

  /**
   * The settings with which a tab loads an address that was entered. Only auto changes, and a phone
   * stays on Chromium.
   */
  public EngineSettings forAddress(String address, BooleanSupplier hasChromium) {
    if (!auto || mobile || !(HttpUrl.parse(address) instanceof HttpUrl url)) return this;
    return on(
        !Network.isProject(url) && hasChromium.getAsBoolean()
            ? EngineKind.CHROMIUM
            : EngineKind.WEBVIEW);
  }

  /** What a step makes of this. */
  public EngineSettings after(Step step) {
    if (!(step.find(Emulate.class).orElse(null) instanceof Emulate wanted)) return this;
    boolean free = wanted.engine() == null ? auto : wanted.engine().equals(AUTO);
    boolean phone = Boolean.TRUE.equals(wanted.mobile());
    EngineKind next =
        free && phone
            ? EngineKind.CHROMIUM
            : free || wanted.engine() == null ? kind : EngineKind.of(wanted.engine());
    if (phone && next == EngineKind.WEBVIEW)
      throw new Failure(
          ErrorCode.WRONG_ENGINE,
          "WebView cannot emulate \"mobile\". Add \"engine\": \"chromium\".");
    return new EngineSettings(
        next,
        free,
        wanted.colorScheme() == null ? colorScheme : wanted.colorScheme(),
        next == EngineKind.CHROMIUM && requireNonNullElse(wanted.mobile(), mobile));
  }

  @Override
  public String toString() {
    return kind.label()
        + (colorScheme == null ? "" : ", " + colorScheme)
        + (mobile ? ", as a phone" : "");
  }
}
