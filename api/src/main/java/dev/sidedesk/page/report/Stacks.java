package dev.sidedesk.page.report;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.script.Hit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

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

  private final Network network;
  private final Path project;
  private final Map<String, SourceMaps.Found> maps = new HashMap<>();

  public Stacks(Network network, Path project) {
    this.network = network;
    this.project = project;
  }

  /** The first few of the app's own places, as file:line. */
  public List<String> places(String stack, int most) {
    SequencedSet<String> places = new LinkedHashSet<>();
    for (Matcher frame = FRAME.matcher(stack); places.size() < most && frame.find(); ) {
      String url = frame.group(1);
      if (LIBRARY.matcher(url).find() || (maps.size() > 8 && !maps.containsKey(url))) continue;
      int line = Integer.parseInt(frame.group(2));
      SourceMaps.Found mapped = maps.computeIfAbsent(url, this::load);
      SourceMap.Place place =
          SourceMap.find(mapped.map(), line - 1, Integer.parseInt(frame.group(3)) - 1)
              .orElse(new SourceMap.Place(url, line, false));
      if (!place.ignored() && !LIBRARY.matcher(place.file()).find())
        places.add(shortName(place.file(), mapped.base()) + ":" + place.line());
    }
    return List.copyOf(places);
  }

  private SourceMaps.Found load(String url) {
    return SourceMaps.of(network.isScript(url) ? network.text(url) : "", url, network);
  }

  /** Where a development build says that an element was written; empty where it does not. */
  public String sourceOf(Hit.Details details) {
    return details.place() instanceof String place
        ? shortName(place, "")
        : String.join("", places(requireNonNullElse(details.stack(), ""), 1));
  }

  /** A source's name as a path in the project, as far as that can be told. */
  public String shortName(String source, String base) {
    String name =
        source
            .replaceFirst("^file://", "")
            .replaceFirst("^(webpack|turbopack)://[^/]*/(\\[project]/|\\./)?", "\0");
    if (name.startsWith(project + "/")) return name.substring(project.toString().length() + 1);
    if (name.startsWith("\0")) return name.substring(1);
    HttpUrl from = source.startsWith("file:") ? null : HttpUrl.parse(base);
    HttpUrl url = from == null ? null : from.resolve(name);
    if (url == null) return name;
    String shown = network.shown(url.newBuilder().query(null).fragment(null).toString());
    return shown.startsWith("http") && url.pathSegments().getLast().contains(".")
        ? String.join("/", url.pathSegments())
        : shown;
  }
}
