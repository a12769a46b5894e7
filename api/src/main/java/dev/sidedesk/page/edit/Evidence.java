package dev.sidedesk.page.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.DevTraffic;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.report.SourceMaps;
import dev.sidedesk.page.state.PageState;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** What a tab has received, read for one wait. */
final class Evidence {
  /** A watcher that has said nothing for this long is not going to. */
  static final long SILENCE_MILLIS = 1200;

  private static final long RETRY_MILLIS = 100;

  /** Which version of a file some code holds. */
  enum Version {
    CURRENT,
    OLDER,
    UNKNOWN
  }

  /** A socket's message with its type, or a console line with the type "console". */
  record Event(long time, String type, JsonNode json, String text) {
    boolean is(String types) {
      return type.matches(types);
    }
  }

  private record Judged(Version version, long time) {}

  private final PageState page;
  private final Path project;
  private final IdentityHashMap<DevTraffic.Message, Event> parsed = new IdentityHashMap<>();
  private final Map<Exchange, Optional<ByteString>> contents = new HashMap<>();
  private final Map<Exchange, String> served = new HashMap<>();
  private final Map<Exchange, String> paths = new HashMap<>();
  private final Map<List<?>, Judged> versions = new HashMap<>();

  /** What the present pass sees, so that it does not change between two questions. */
  private List<Event> events = List.of();

  private List<Exchange> loads = List.of();

  Evidence(PageState page, Path project) {
    this.page = page;
    this.project = project;
  }

  /** Catches up, and says whether anything was new. */
  boolean refresh() {
    List<Object> before = List.of(events, loads);
    events =
        page.traffic().dev().messages().stream()
            .map(message -> parsed.computeIfAbsent(message, Evidence::parse))
            .toList();
    loads = page.traffic().dev().loads();
    return !before.equals(List.of(events, loads));
  }

  private static Event parse(DevTraffic.Message message) {
    try {
      JsonNode json = Json.read(message.text().startsWith("{") ? message.text() : "{}");
      return new Event(
          message.time(),
          json.path(json.has("event") ? "event" : json.has("action") ? "action" : "type")
              .asText("console"),
          json,
          message.text());
    } catch (Failure cutOff) {
      return new Event(message.time(), "", Json.object(), "");
    }
  }

  /** When the present document was asked for. */
  long documentTime() {
    return page.traffic().dev().documentTime();
  }

  /** The events of these types since a moment, also those of earlier documents. */
  List<Event> events(String types, long since) {
    Pattern pattern = Pattern.compile(types);
    return events.stream()
        .filter(event -> event.time() >= since && pattern.matcher(event.type()).matches())
        .toList();
  }

  /** The present document's last event of these types. */
  Optional<Event> last(String types) {
    return events(types, documentTime()).stream().reduce((_, later) -> later);
  }

  List<Event> after(Event event) {
    return events.subList(events.lastIndexOf(event) + 1, events.size());
  }

  List<Exchange> loads() {
    return loads;
  }

  String pathOf(Exchange load) {
    return paths.computeIfAbsent(
        load,
        _ ->
            HttpUrl.parse(load.url()) instanceof HttpUrl url
                ? "/" + String.join("/", url.pathSegments())
                : "/?");
  }

  List<Exchange> loadsOf(EditedFile file, String base) {
    return loads.stream()
        .filter(load ->
            file.isAt(
                pathOf(load).startsWith(base + "/")
                    ? pathOf(load).substring(base.length())
                    : pathOf(load),
                project))
        .toList();
  }

  /** The page's own scripts and style sheets, the newest first. */
  List<Exchange> code() {
    return loads.reversed().stream()
        .filter(load ->
            load.isRoutine()
                && !load.type().startsWith("font")
                && !load.isAwaited()
                && !load.url().contains("node_modules"))
        .toList();
  }

  /** Whether nothing has happened for a while since the file changed. */
  boolean isQuiet(EditedFile file, long millis) {
    long latest =
        Math.max(
            Math.max(file.changed(), documentTime()),
            events.isEmpty() ? 0 : events.getLast().time());
    return System.currentTimeMillis() - latest >= millis;
  }

  /** The verdict once the dev server has had time to speak. */
  Verdict unlessNews(EditedFile file, Verdict verdict) {
    return isQuiet(file, SILENCE_MILLIS)
        ? verdict
        : new Verdict.Pending("the dev server has not sent it");
  }

  Verdict notLoaded(EditedFile file) {
    return file.isForBrowsers() ? Verdict.UNUSED : new Verdict.Unknown();
  }

  Optional<ByteString> content(Exchange load) {
    return load.isAwaited()
        ? Optional.empty()
        : contents.computeIfAbsent(load, _ -> load.content().map(ByteString::of));
  }

  /**
   * What the page got or, where that was too large to keep, what the server gives now. It shows
   * which files are used, not their version.
   */
  String textOrServed(Exchange load) {
    return content(load).map(ByteString::utf8).orElseGet(() -> served(load));
  }

  private String served(Exchange load) {
    return served.computeIfAbsent(load, _ -> page.network().text(load.url()));
  }

  /**
   * Whether it is known which files some code was made of: it names them, is one itself, or comes
   * from another site.
   */
  boolean isAccountedFor(Exchange load) {
    String text = textOrServed(load);
    return !SourceMaps.links(text).isEmpty()
        || text.contains(" ***!")
        || !Objects.equals(hostOf(load.url()), hostOf(page.document().url))
        || (!pathOf(load).contains("..")
            && Files.isRegularFile(
                project.resolve(pathOf(load).replaceFirst("^/+", "").replace("\0", "")))
            && !pathOf(load).matches(".*\\b(dist|build|bundle|min)\\b.*"));
  }

  private static @Nullable String hostOf(String address) {
    return HttpUrl.parse(address) instanceof HttpUrl url ? url.host() : null;
  }

  /** Whether the server now gives something else than the page got. */
  boolean isOutdated(Exchange load) {
    return content(load)
        .filter(got -> !got.utf8().equals(page.network().text(load.url())))
        .isPresent();
  }

  /** The version in an answer: the file itself, the file as a string, or a source map's copy. */
  Version versionIn(Exchange load, EditedFile file) {
    List<?> key = List.of(load, file.path(), file.changed());
    long now = System.currentTimeMillis();
    if (versions.get(key) instanceof Judged known
        && (known.version() != Version.OLDER || now - known.time() < RETRY_MILLIS))
      return known.version();
    if (load.isMocked() || !(content(load).orElse(null) instanceof ByteString content))
      return Version.UNKNOWN;
    Version version =
        content.equals(file.bytes()) ? Version.CURRENT : versionIn(content.utf8(), load, file);
    versions.put(key, new Judged(version, now));
    return version;
  }

  private Version versionIn(String code, Exchange load, EditedFile file) {
    if (file.bytes().size() > 8 && code.contains(Json.write(TextNode.valueOf(file.text()))))
      return Version.CURRENT;
    List<String> links = load.isRoutine() ? SourceMaps.links(code) : List.of();
    for (String link :
        links.size() > 1 && !code.contains(file.baseName()) ? List.<String>of() : links) {
      Version version = versionIn(SourceMaps.load(link, load.url(), page.network()).map(), file);
      // A map that is fetched now describes the server's code, which the page may not have yet.
      if (version == Version.CURRENT && !link.startsWith("data:") && isOutdated(load))
        return Version.OLDER;
      if (version != Version.UNKNOWN) return version;
    }
    return Version.UNKNOWN;
  }

  static Version versionIn(JsonNode map, EditedFile file) {
    Version found = Version.UNKNOWN;
    for (JsonNode part : map.findParents("sourcesContent")) {
      for (int i = 0; i < part.path("sources").size(); i++) {
        String source =
            URLDecoder.decode(
                    part.path("sources")
                        .path(i)
                        .asText()
                        .replace("+", "%2B")
                        .replaceAll("%(?![\\da-fA-F]{2})", "%25"),
                    UTF_8)
                .replaceFirst("^\\w+://[^/]*/(\\[project]/)?", "")
                .replaceFirst("^(\\.*/)+", "")
                .replaceFirst("\\?.*", "");
        if (!file.path().toString().endsWith("/" + source)
            || !part.path("sourcesContent").path(i).isTextual()) continue;
        if (plain(part.path("sourcesContent").get(i).asText()).equals(plain(file.text())))
          return Version.CURRENT;
        found = Version.OLDER;
      }
    }
    return found;
  }

  private static String plain(String text) {
    return Text.withoutByteOrderMark(text).replace("\r\n", "\n");
  }
}
