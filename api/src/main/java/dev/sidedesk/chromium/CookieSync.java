package dev.sidedesk.chromium;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.net.Cookies;
import dev.sidedesk.protocol.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import okhttp3.Cookie;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a browser's cookies and the owner's jar alike, by carrying over what changed on either side
 * since the last time. The jar is the one that outlives a crash, session cookies too.
 */
final class CookieSync {
  private final Pipe pipe;
  private final Cookies jar;
  private Map<String, Cookie> browsers = Map.of();
  private Map<String, Cookie> jars = new HashMap<>();

  CookieSync(Pipe pipe, Cookies jar) {
    this.pipe = pipe;
    this.jar = jar;
  }

  /** For a browser that has just started, whose cookies may have been changed in WebView since. */
  void replaceBrowsers() {
    ask("Storage.clearCookies", Json.object());
    sync();
  }

  synchronized void sync() {
    Map<String, Cookie> now = read();
    if (now == null) return;
    for (String key : changed(browsers, now)) {
      jar.put(key, now.get(key));
      jars.compute(key, (_, _) -> now.get(key));
    }
    browsers = now;
    Map<String, Cookie> ours = jar.all();
    List<String> sent = changed(jars, ours);
    // One at a time, since Chromium refuses a whole list over one cookie.
    for (String key : sent) {
      Cookie cookie = requireNonNull(ours.getOrDefault(key, jars.get(key)));
      pipe.tell(
          "",
          "Storage.setCookies",
          Json.object().set("cookies", Json.array().add(written(cookie, !ours.containsKey(key)))));
    }
    jars = ours;
    if (!sent.isEmpty() && read() instanceof Map<String, Cookie> after) {
      Map<String, Cookie> known = new HashMap<>(browsers);
      sent.forEach(key -> known.compute(key, (_, _) -> after.get(key)));
      browsers = known;
    }
  }

  private static List<String> changed(Map<String, Cookie> before, Map<String, Cookie> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .filter(key -> !Objects.equals(before.get(key), after.get(key)))
        .toList();
  }

  private JsonNode ask(String method, ObjectNode params) {
    return pipe.ask("", method, params)
        .completeOnTimeout(Json.object(), 5, TimeUnit.SECONDS)
        .join();
  }

  private @Nullable Map<String, Cookie> read() {
    JsonNode answer = ask("Storage.getCookies", Json.object());
    if (!answer.has("cookies")) return null;
    Map<String, Cookie> all = new HashMap<>();
    for (JsonNode json : answer.get("cookies")) {
      if (!json.has("partitionKey") && parsed(json) instanceof Cookie cookie)
        all.put(Cookies.key(cookie), cookie);
    }
    return all;
  }

  private static @Nullable Cookie parsed(JsonNode json) {
    String domain = json.path("domain").asText();
    try {
      Cookie.Builder cookie =
          new Cookie.Builder()
              .name(json.path("name").asText())
              .value(json.path("value").asText())
              .path(json.path("path").asText());
      if (domain.startsWith(".")) cookie.domain(domain.substring(1));
      else cookie.hostOnlyDomain(domain);
      if (json.path("secure").asBoolean()) cookie.secure();
      if (json.path("httpOnly").asBoolean()) cookie.httpOnly();
      if (json.has("sameSite")) cookie.sameSite(json.get("sameSite").asText());
      if (!json.path("session").asBoolean()) cookie.expiresAt(json.path("expires").asLong() * 1000);
      return cookie.build();
    } catch (IllegalArgumentException unknownForm) {
      return null;
    }
  }

  private static ObjectNode written(Cookie cookie, boolean removed) {
    ObjectNode json =
        Json.object()
            .put("name", cookie.name())
            .put("value", cookie.value())
            .put("path", cookie.path())
            .put("secure", cookie.secure())
            .put("httpOnly", cookie.httpOnly())
            .put(
                "url",
                new HttpUrl.Builder()
                    .scheme(cookie.secure() ? "https" : "http")
                    .host(cookie.domain())
                    .toString());
    if (!cookie.hostOnly()) json.put("domain", "." + cookie.domain());
    Stream.of("Strict", "Lax", "None")
        .filter(each -> each.equalsIgnoreCase(cookie.sameSite()))
        .forEach(each -> json.put("sameSite", each));
    if (removed || cookie.persistent())
      json.put("expires", removed ? 1 : cookie.expiresAt() / 1000);
    return json;
  }
}
