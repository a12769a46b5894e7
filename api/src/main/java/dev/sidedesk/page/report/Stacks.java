package dev.sidedesk.page.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.net.Network;
import dev.sidedesk.page.SourceMap;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import java.nio.file.Path;
import java.util.Base64;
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
  private static final String MARK = "sourceMappingURL=";

  private record Mapped(JsonNode map, String base) {}

  private final Network network;
  private final Path project;
  private final Map<String, Mapped> maps = new HashMap<>();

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
      Mapped mapped = maps.computeIfAbsent(url, this::load);
      SourceMap.Place place =
          SourceMap.find(mapped.map(), line - 1, Integer.parseInt(frame.group(3)) - 1)
              .orElse(new SourceMap.Place(url, line, false));
      if (!place.ignored() && !LIBRARY.matcher(place.file()).find())
        places.add(shortName(place.file(), mapped.base()) + ":" + place.line());
    }
    return List.copyOf(places);
  }

  private Mapped load(String url) {
    String script = network.isScript(url) ? network.text(url) : "";
    int at = script.lastIndexOf("//# " + MARK);
    String link =
        at < 0
            ? ""
            : script.substring(at + 4 + MARK.length()).lines().findFirst().orElse("").strip();
    try {
      if (link.startsWith("data:"))
        return new Mapped(
            Json.read(
                new String(
                    Base64.getMimeDecoder().decode(link.substring(link.indexOf(',') + 1)), UTF_8)),
            url);
      HttpUrl base = HttpUrl.parse(url);
      HttpUrl address = link.isEmpty() || base == null ? null : base.resolve(link);
      if (address != null && base != null && address.host().equals(base.host()))
        return new Mapped(Json.read(network.text(address.toString())), address.toString());
    } catch (Failure | IllegalArgumentException brokenMap) {
      // The generated place is still of use.
    }
    return new Mapped(Json.object(), url);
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
