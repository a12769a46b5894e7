package dev.sidedesk.page.net;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.store.StateFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import okhttp3.Cookie;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One owner's cookies. Session cookies are saved too, since a restart of the desk is not the end of
 * a session.
 */
public final class Cookies {
  private static final int FORMAT = 1;
  private static final int MOST = 3000;

  /** How a request stands to the page that made it, for SameSite. */
  enum Context {
    SAME_SITE,
    CROSS_SITE_NAVIGATION,
    CROSS_SITE
  }

  private final StateFile file;
  private final Map<String, Cookie> all = new LinkedHashMap<>();
  private final AtomicBoolean changed = new AtomicBoolean();

  Cookies(Path path, Consumer<String> trouble) {
    file = new StateFile(path, FORMAT, trouble);
    for (JsonNode saved : file.read().path("cookies")) {
      HttpUrl from = HttpUrl.parse(saved.path("from").asText());
      Cookie cookie = from == null ? null : Cookie.parse(from, saved.path("cookie").asText());
      if (cookie != null) all.put(key(cookie), cookie);
    }
  }

  /** What two versions of one cookie share. */
  public static String key(Cookie cookie) {
    return cookie.name() + ";" + cookie.domain() + ";" + cookie.hostOnly() + ";" + cookie.path();
  }

  /** As in browsers, loopback counts as secure. */
  private static HttpUrl secured(HttpUrl url) {
    return Loopback.isHost(url.host()) ? url.newBuilder().scheme("https").build() : url;
  }

  /** The Cookie header for a request, or what {@code document.cookie} shows. */
  synchronized String header(HttpUrl url, Context context, boolean forScript) {
    if (all.isEmpty()) return "";
    HttpUrl matched = secured(url);
    all.values().removeIf(cookie -> cookie.expiresAt() <= System.currentTimeMillis());
    return all.values().stream()
        .filter(cookie ->
            cookie.matches(matched)
                && !(forScript && cookie.httpOnly())
                && travels(cookie, context))
        .sorted(Comparator.comparingInt(cookie -> -cookie.path().length()))
        .map(cookie -> cookie.name() + "=" + cookie.value())
        .collect(Collectors.joining("; "));
  }

  private static boolean travels(Cookie cookie, Context context) {
    return context == Context.SAME_SITE
        || "none".equalsIgnoreCase(cookie.sameSite())
        || (context == Context.CROSS_SITE_NAVIGATION
            && !"strict".equalsIgnoreCase(cookie.sameSite()));
  }

  /** Takes a Set-Cookie header, or an assignment to {@code document.cookie}. */
  synchronized void set(HttpUrl url, String header, Context context, boolean byScript) {
    Cookie cookie = header.length() > 8192 ? null : Cookie.parse(url, header);
    if (cookie == null) return;
    boolean none = "none".equalsIgnoreCase(cookie.sameSite());
    boolean needsSecure =
        none || cookie.name().startsWith("__Secure-") || cookie.name().startsWith("__Host-");
    if ((cookie.secure() ? !secured(url).isHttps() : needsSecure)
        || (context == Context.CROSS_SITE && !none)) return;
    if (cookie.name().startsWith("__Host-") && !(cookie.hostOnly() && cookie.path().equals("/")))
      return;
    if (byScript
        && (cookie.httpOnly() || (all.get(key(cookie)) instanceof Cookie old && old.httpOnly())))
      return;
    if (cookie.expiresAt() <= System.currentTimeMillis()) all.remove(key(cookie));
    else all.put(key(cookie), cookie);
    trimAndSave();
  }

  /** Every cookie by its key, for an engine with a jar of its own. */
  public synchronized Map<String, Cookie> all() {
    return new HashMap<>(all);
  }

  /** Takes a change from such an engine, which has applied the rules itself. Null removes. */
  public synchronized void put(String key, @Nullable Cookie cookie) {
    if (cookie == null) all.remove(key);
    else all.put(key, cookie);
    trimAndSave();
  }

  public synchronized void clear() {
    all.clear();
    trimAndSave();
  }

  private void trimAndSave() {
    if (all.size() > MOST) all.remove(all.keySet().iterator().next());
    if (changed.compareAndSet(false, true)) Thread.startVirtualThread(this::flush);
  }

  /** Writes any change to disk before it returns. */
  void flush() {
    synchronized (file) {
      if (!changed.getAndSet(false)) return;
      ObjectNode content = Json.object();
      ArrayNode list = content.putArray("cookies");
      synchronized (this) {
        all.values()
            .forEach(cookie ->
                list.addObject()
                    .put(
                        "from",
                        new HttpUrl.Builder().scheme("https").host(cookie.domain()).toString())
                    .put("cookie", cookie.toString()));
      }
      file.save(content);
    }
  }
}
