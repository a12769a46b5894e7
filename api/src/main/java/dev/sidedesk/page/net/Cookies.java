package dev.sidedesk.page.net;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * One owner's cookies. Session cookies are saved too, since a restart of the desk is not the end of
 * a session.
 */
public final class Cookies {

  private static final int MOST = 3000;

  /** A domain with more cookies than the first loses its oldest, down to the second. */
  private static final int MOST_PER_DOMAIN = 180;

  private static final int KEPT_PER_DOMAIN = 150;

  /** For how long a cookie that names no SameSite still goes with a cross-site form's POST. */
  private static final Duration LAX_WITH_POST = Duration.ofMinutes(2);

  /** How a request stands to the page that made it, for SameSite. */
  enum Context {
    SAME_SITE,
    /** Another site leads the top frame here, with a safe method. */
    LINK,
    /** Another site leads the top frame here, with a method such as POST. */
    FORM,
    CROSS_SITE
  }

  /** Who reads or writes. The partition is null under an opaque top frame. */
  record Access(Context context, Cookie.@Nullable Partition partition, boolean byScript) {}

  private record Entry(Cookie cookie, long created) {}

  private final StateFile file;

  /** By key, the oldest first. */
  private final Map<String, Entry> all = new LinkedHashMap<>();

  private final AtomicBoolean changed = new AtomicBoolean();

  Cookies(Path path, Consumer<String> trouble) {
    file = new StateFile(path, StoredFormat.COOKIES, trouble);
    for (JsonNode saved : file.read().path("cookies")) {
      Cookie.Partition partition =
          new Cookie.Partition(saved.path("topSite").asText(), saved.path("crossSite").asBoolean());
      if (HttpUrl.parse(saved.path("from").asText()) instanceof HttpUrl from
          && SetCookie.parse(
                  from, saved.path("cookie").asText(), partition, System.currentTimeMillis())
              instanceof Cookie parsed) {
        Cookie cookie = parsed.withPath(saved.path("path").asText(parsed.path()));
        all.put(cookie.key(), new Entry(cookie, 0));
      }
    }
  }

  /**
   * The cookies that go with a request, or that a script sees, in the order of the Cookie header.
   */
  synchronized List<Cookie> matching(HttpUrl url, Access access) {
    long now = System.currentTimeMillis();
    all.values().removeIf(entry -> entry.cookie().expires() <= now);
    return all.values().stream()
        .filter(entry -> entry.cookie().isFor(url) && travels(entry, access, now))
        .map(Entry::cookie)
        .sorted(Comparator.comparingInt(cookie -> -cookie.path().length()))
        .toList();
  }

  String header(HttpUrl url, Access access) {
    return matching(url, access).stream().map(Cookie::pair).collect(Collectors.joining("; "));
  }

  private static boolean travels(Entry entry, Access access, long now) {
    Cookie cookie = entry.cookie();
    if ((access.byScript() && cookie.httpOnly())
        || (cookie.partition() != null && !cookie.partition().equals(access.partition())))
      return false;
    return cookie.sameSite().equals("None")
        || switch (access.context()) {
          case SAME_SITE -> true;
          case LINK -> !cookie.sameSite().equals("Strict");
          case FORM ->
              cookie.sameSite().isEmpty() && now - entry.created() <= LAX_WITH_POST.toMillis();
          case CROSS_SITE -> false;
        };
  }

  /** Takes a Set-Cookie header, or an assignment to {@code document.cookie}. */
  synchronized void set(HttpUrl url, String header, Access access) {
    long now = System.currentTimeMillis();
    Cookie cookie = SetCookie.parse(url, header, access.partition(), now);
    if (cookie == null
        || (access.context() == Context.CROSS_SITE && !cookie.sameSite().equals("None"))) return;
    if (access.byScript()
        && (cookie.httpOnly()
            || (all.get(cookie.key()) instanceof Entry old && old.cookie().httpOnly()))) return;
    if (!Origins.isTrustworthy(url)
        && all.values().stream().anyMatch(old -> shadowsSecure(cookie, old.cookie()))) return;
    put(cookie.key(), cookie.expires() <= now ? null : cookie);
    List<Cookie> siblings =
        all.values().stream()
            .map(Entry::cookie)
            .filter(each ->
                each.domain().equals(cookie.domain())
                    && Objects.equals(each.partition(), cookie.partition()))
            .toList();
    if (siblings.size() > MOST_PER_DOMAIN)
      siblings.stream()
          .sorted(Comparator.comparing(Cookie::secure))
          .limit(siblings.size() - KEPT_PER_DOMAIN)
          .forEach(each -> all.remove(each.key()));
  }

  private static boolean shadowsSecure(Cookie cookie, Cookie old) {
    return old.secure()
        && old.partition() == null
        && old.name().equals(cookie.name())
        && Cookie.isUnder(cookie.path(), old.path())
        && (Cookie.isWithin(cookie.domain(), old.domain())
            || Cookie.isWithin(old.domain(), cookie.domain()));
  }

  /** Every cookie by its key, the oldest first, for an engine with a jar of its own. */
  public synchronized Map<String, Cookie> all() {
    Map<String, Cookie> copy = new LinkedHashMap<>();
    all.forEach((key, entry) -> copy.put(key, entry.cookie()));
    return copy;
  }

  /**
   * Takes a change to which the rules have been applied. Null removes. A cookie keeps its age while
   * it keeps its value.
   */
  public synchronized void put(String key, @Nullable Cookie cookie) {
    if (cookie != null
        && all.get(key) instanceof Entry old
        && old.cookie().value().equals(cookie.value())) {
      all.put(key, new Entry(cookie, old.created()));
    } else {
      all.remove(key);
      if (cookie != null) all.put(key, new Entry(cookie, System.currentTimeMillis()));
    }
    trimAndSave();
  }

  public synchronized void clear() {
    all.clear();
    trimAndSave();
  }

  /** Removes the cookies of an address's whole registrable domain, as Clear-Site-Data asks. */
  synchronized void clearSite(HttpUrl url, Access access) {
    String domain = Origins.registrableDomain(url);
    all.values()
        .removeIf(entry ->
            (entry.cookie().partition() == null
                    || entry.cookie().partition().equals(access.partition()))
                && Origins.registrableDomain(entry.cookie().source()).equals(domain));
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
      for (Cookie cookie : all().values()) {
        ObjectNode saved =
            list.addObject()
                .put("from", cookie.source().toString())
                .put("cookie", cookie.header())
                .put("path", cookie.path());
        if (cookie.partition() instanceof Cookie.Partition partition)
          saved.put("topSite", partition.topSite()).put("crossSite", partition.crossSite());
      }
      file.save(content);
    }
  }
}
