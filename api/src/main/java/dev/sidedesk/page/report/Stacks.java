package dev.sidedesk.page.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.script.Hit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Turns a page's stack traces into the lines that its author wrote, without library frames. One
 * serves one report.
 */
public final class Stacks {
  private static final Pattern FRAME =
      Pattern.compile("(?m)(https?://\\S+?):(\\d{1,8}):(\\d{1,8})\\)?$");
  private static final Pattern LIBRARY =
      Pattern.compile(
          "node_modules|/@vite/|/@react-refresh|/\\.vite/|\\[turbopack]|webpack/(runtime|bootstrap)");
  private static final int MOST_SCRIPTS = 8;

  /**
   * A place in a source.
   *
   * @param name a path in the project, as far as that can be told
   * @param file the project's file of that name, if there is one
   * @param line counted from 1, or 0 where it is not known
   */
  record Place(String name, @Nullable Path file, int line) {
    Place at(int otherLine) {
      return new Place(name, file, otherLine);
    }

    @Override
    public String toString() {
      return line == 0 ? name : name + ":" + line;
    }
  }

  /** A script or a document as the server gives it. The text is empty where it is not known. */
  record Served(String url, String text, SourceMaps.Found map) {}

  private final Traffic traffic;
  private final Network network;
  private final Path project;
  private final SourceFiles files;
  private final Map<String, Served> served = new HashMap<>();

  public Stacks(Traffic traffic, Path project) {
    this.traffic = traffic;
    this.project = project;
    network = traffic.network();
    files = new SourceFiles(project);
  }

  /** The first few of the app's own places, as file:line. */
  public List<String> places(String stack, int most) {
    return ownPlaces(stack).map(Place::toString).distinct().limit(most).toList();
  }

  Stream<Place> ownPlaces(String stack) {
    return FRAME
        .matcher(stack)
        .results()
        .filter(frame ->
            !LIBRARY.matcher(frame.group(1)).find()
                && (served.size() <= MOST_SCRIPTS || served.containsKey(frame.group(1))))
        .flatMap(frame ->
            placeIn(
                served(frame.group(1)),
                Integer.parseInt(frame.group(2)),
                Integer.parseInt(frame.group(3)))
                .stream());
  }

  /** Where a served line and column, both from 1, were written; empty for a library's code. */
  Optional<Place> placeIn(Served script, int line, int column) {
    JsonNode map = script.map().map();
    if (SourceMap.find(map, line - 1, column - 1).orElse(null) instanceof SourceMap.Place mapped)
      return mapped.ignored() || LIBRARY.matcher(mapped.file()).find()
          ? Optional.empty()
          : Optional.of(
              locate(
                      mapped.file(),
                      script.map().base(),
                      SourceMap.contentOf(map, mapped.file()).orElse(null))
                  .at(mapped.line()));
    // A module's map names its file also where it has no word of this line.
    if (map.path("sources").size() == 1
        && map.path("sources").path(0).textValue() instanceof String only)
      return Optional.of(
          locate(only, script.map().base(), map.path("sourcesContent").path(0).textValue()));
    Place place =
        locate(script.url(), script.url(), script.text().isEmpty() ? null : script.text());
    // A line of what a server has compiled or rendered is no line of the file.
    boolean differs =
        place.file() instanceof Path file
            && !Network.isProject(HttpUrl.get(script.url()))
            && !SourceFiles.holds(file, script.text());
    return Optional.of(differs ? place : place.at(line));
  }

  Served served(String url) {
    return served.computeIfAbsent(url, this::load);
  }

  /**
   * WebKit leaves the query out of a frame's address, so that is looked up among the page's loads.
   * A document is never fetched again.
   */
  private Served load(String url) {
    Optional<Exchange> load =
        network.isScript(url) && url.contains("?")
            ? Optional.empty()
            : loads()
                .filter(each ->
                    each.url().equals(url)
                        || (each.url().startsWith(url + "?")
                            && !each.url().matches(".*[?&](type=style|raw|url)\\b.*")))
                .findFirst();
    String address = load.map(Exchange::url).orElse(url);
    if (!network.isScript(address))
      return new Served(
          url,
          load.flatMap(Exchange::content).map(bytes -> new String(bytes, UTF_8)).orElse(""),
          SourceMaps.Found.none(url));
    String text = network.text(address);
    return new Served(url, text, SourceMaps.of(text, address, network));
  }

  /** The present document's requests, the newest first. */
  Stream<Exchange> loads() {
    return traffic.dev().loads().reversed().stream();
  }

  /**
   * Where a development build says that an element was written, as file:line or as much of that as
   * is sure; else empty.
   */
  public String sourceOf(Hit.Details details) {
    return new ElementSource(this, traffic.dev().documentTime())
        .of(details.origins())
        .map(Place::toString)
        .orElse("");
  }

  /** A source's name as a path in the project, as far as that can be told. */
  public String shortName(String source, String base) {
    return locate(source, base, null).name();
  }

  /** The project's file of a source, if that can be told. */
  public Optional<Path> fileOf(String source, String base) {
    return Optional.ofNullable(locate(source, base, null).file());
  }

  /**
   * {@code base} is the address that the source is relative to, or empty, and {@code content} its
   * text where that is known.
   */
  Place locate(String source, String base, @Nullable String content) {
    String name = nameOf(source, base);
    HttpUrl server =
        HttpUrl.parse(
            base.isEmpty()
                ? (traffic.navigation() instanceof Exchange page ? page.url() : "")
                : base);
    boolean local = server != null && (Loopback.isHost(server.host()) || Network.isProject(server));
    Optional<Path> file =
        server == null || !local || name.contains("://")
            ? Optional.empty()
            : files.find(name, content, Network.isProject(server) ? 0 : server.port());
    return new Place(
        file.map(each -> project.relativize(each).toString())
            .orElse(
                name.startsWith(project + "/")
                    ? name.substring(project.toString().length() + 1)
                    : name),
        file.orElse(null),
        0);
  }

  /** A source's path on the server's machine, or from the server's folder. */
  private String nameOf(String source, String base) {
    String name =
        source
            .replaceFirst("^file://", "")
            .replaceFirst("^(webpack|turbopack)://[^/]*/(\\[project]/|\\./)?", "\0");
    if (name.startsWith(project + "/")) return name;
    if (name.startsWith("\0")) return name.substring(1);
    HttpUrl from = source.startsWith("file:") ? null : HttpUrl.parse(base);
    HttpUrl url = from == null ? null : from.resolve(name);
    if (url == null) return name;
    // Where the path names no file, the query does.
    if (url.query() != null
        && url.pathSegments().getLast().matches("[^.]*|.*\\.(php|aspx?|cgi|jsp)"))
      return Text.cut(url.encodedPath() + "?" + url.query(), 120);
    String shown = network.shown(url.newBuilder().query(null).fragment(null).toString());
    // Vite serves what lies outside its folder under /@fs/.
    return shown.startsWith("http") && url.pathSegments().getLast().contains(".")
        ? String.join("/", url.pathSegments()).replaceFirst("^(.*/)?@fs/", "/")
        : shown;
  }
}
