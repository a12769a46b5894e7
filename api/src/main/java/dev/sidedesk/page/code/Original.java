package dev.sidedesk.page.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.SourceText;
import dev.sidedesk.page.report.SourceMap;
import dev.sidedesk.page.report.SourceMaps;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A file that a source map names.
 *
 * @param source its name in the map
 * @param tail as much of its path as the map and its address tell
 * @param version that of the map's copy, or empty where it has none
 */
public record Original(String source, String tail, String version) {
  /** A pattern for how the files end that a dev server compiles. */
  public static final String MODULE_ENDING = "\\.([cm]?[jt]sx?|s?css|vue|svelte)";

  public static List<Original> allIn(SourceMaps.Found found) {
    List<Original> all = new ArrayList<>();
    for (JsonNode part : found.map().findParents("sources")) {
      for (int i = 0; i < part.path("sources").size(); i++) {
        String source = SourceMap.nameOf(part, i);
        if (source.contains("node_modules")) continue;
        // A bare name lies beside the script, whose address then tells the folders.
        String name =
            !source.matches("(?s).*[/:].*") && !found.base().isEmpty()
                ? found.base().replaceFirst("(?s)[?#].*", "").replaceFirst("[^/]*$", "") + source
                : source;
        all.add(
            new Original(
                source,
                tailOf(name),
                part.path("sourcesContent").path(i).textValue() instanceof String text
                    ? SourceText.versionOfCopy(text)
                    : ""));
      }
    }
    return all;
  }

  /** The path in an address or a bundler's name, without what leads up to it. */
  public static String tailOf(String name) {
    return URLDecoder.decode(
            name.replaceFirst("(?s)[?#].*", "")
                .replace("+", "%2B")
                .replaceAll("%(?![\\da-fA-F]{2})", "%25"),
            UTF_8)
        .replaceFirst("^[\\w-]+://[^/]*/", "")
        .replaceFirst("^(\\[project]/|\\([\\w-]+\\)/|.*@fs/)", "")
        .replaceFirst("^(\\.*/)+", "");
  }

  /**
   * Whether a tail may be that of a file. A server may put a prefix of its own, such as {@code
   * _nuxt}, before the path from its folder.
   */
  public static boolean fits(String tail, Path file) {
    String path = file.toString();
    if (tail.isEmpty() || !path.endsWith("/" + tail.substring(tail.lastIndexOf('/') + 1)))
      return false;
    String rest = tail.substring(tail.indexOf('/') + 1);
    return path.endsWith("/" + tail) || (path.endsWith("/" + rest) && tail.matches("[_@].*"));
  }
}
