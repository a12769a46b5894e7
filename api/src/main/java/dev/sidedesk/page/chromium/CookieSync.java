package dev.sidedesk.page.chromium;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.Cookie;
import dev.sidedesk.page.net.Cookies;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a browser's cookies and the owner's jar alike, by carrying over what changed on either side
 * since the last time. The jar is the one that outlives a crash, session cookies too.
 */
final class CookieSync {
  private final Pipe pipe;
  private final UnaryOperator<ObjectNode> inContext;
  private final Cookies jar;
  private final Consumer<String> trouble;
  private Map<String, Cookie> browsers = Map.of();
  private Map<String, Cookie> jars = new HashMap<>();

  /** {@code inContext} adds the browser context to a command's parameters. */
  CookieSync(
      Pipe pipe, UnaryOperator<ObjectNode> inContext, Cookies jar, Consumer<String> trouble) {
    this.trouble = trouble;
    this.pipe = pipe;
    this.inContext = inContext;
    this.jar = jar;
  }

  /** For a browser that has just started, whose cookies may have been changed in WebView since. */
  void replaceBrowsers() {
    pipe.call(
        "Storage.clearCookies",
        inContext.apply(Json.object()),
        JsonNode.class,
        Browser.START_SECONDS);
    sync();
  }

  synchronized void syncIfJarChanged() {
    if (!jar.all().equals(jars)) sync();
  }

  synchronized void sync() {
    try {
      exchange();
    } catch (CommandError error) {
      if (!error.isTargetGone())
        trouble.accept(
            "Chromium's latest cookies are not saved or shared with WebView yet: "
                + error.getMessage()
                + ".");
    }
  }

  private void exchange() {
    Map<String, Cookie> now = read();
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
          inContext
              .apply(Json.object())
              .set("cookies", Json.array().add(written(cookie, !ours.containsKey(key)))),
          error ->
              trouble.accept(
                  "The cookie "
                      + Text.quote(cookie.name(), 60)
                      + " of "
                      + cookie.domain()
                      + " did not reach Chromium: "
                      + error.getMessage()
                      + "."));
    }
    jars = ours;
    if (!sent.isEmpty()) {
      Map<String, Cookie> after = read();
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

  private Map<String, Cookie> read() {
    Map<String, Cookie> all = new HashMap<>();
    for (Answers.BrowserCookie each :
        pipe.call(
                "Storage.getCookies",
                inContext.apply(Json.object()),
                Answers.BrowserCookies.class,
                5)
            .cookies()) {
      if (parsed(each) instanceof Cookie cookie) all.put(cookie.key(), cookie);
    }
    return all;
  }

  /** Null for one that the jar cannot hold, which then lives in Chromium alone. */
  private static @Nullable Cookie parsed(Answers.BrowserCookie given) {
    String domain = given.domain().replaceAll("^\\.|[\\[\\]]", "");
    if (HttpUrl.parse("http://" + given.domain().replaceFirst("^\\.", "")) == null) return null;
    Cookie.Partition partition =
        given.partitionKey() instanceof JsonNode key
            ? new Cookie.Partition(
                key.path("topLevelSite").asText(), key.path("hasCrossSiteAncestor").asBoolean())
            : null;
    return new Cookie(
        given.name(),
        given.value(),
        domain,
        !given.domain().startsWith("."),
        given.path(),
        given.secure(),
        given.httpOnly(),
        requireNonNullElse(given.sameSite(), ""),
        given.session() ? Cookie.SESSION : ((long) given.expires()) * 1000,
        partition);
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
    if (!cookie.sameSite().isEmpty()) json.put("sameSite", cookie.sameSite());
    if (cookie.partition() instanceof Cookie.Partition partition)
      json.putObject("partitionKey")
          .put("topLevelSite", partition.topSite())
          .put("hasCrossSiteAncestor", partition.crossSite());
    if (removed || cookie.expires() != Cookie.SESSION)
      json.put("expires", removed ? 1 : cookie.expires() / 1000);
    return json;
  }
}
