package dev.sidedesk.page.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.net.Network;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Finds the source maps that a script or a style sheet names. */
public final class SourceMaps {
  private static final Pattern LINK = Pattern.compile("[/*]# sourceMappingURL=([^\\s*\\\\\"']++)");

  /** {@code base} is the address that its sources are relative to. */
  public record Found(JsonNode map, String base) {
    public static Found none(String url) {
      return new Found(Json.object(), url);
    }
  }

  private SourceMaps() {}

  /** A bundle of evaluated modules has one for each. */
  public static List<String> links(String text) {
    return LINK.matcher(text).results().map(link -> link.group(1)).toList();
  }

  /** The text's own map; an empty one where it has none that can be read. */
  public static Found of(String text, String url, Network network) {
    List<String> links = links(text);
    return links.isEmpty() ? Found.none(url) : load(links.getLast(), url, network);
  }

  public static Found load(String link, String url, Network network) {
    try {
      if (link.startsWith("data:"))
        return new Found(
            Json.read(
                new String(
                    Base64.getMimeDecoder().decode(link.substring(link.indexOf(',') + 1)), UTF_8)),
            url);
      if (HttpUrl.parse(url) instanceof HttpUrl base
          && base.resolve(link) instanceof HttpUrl address
          && address.host().equals(base.host()))
        return new Found(Json.read(network.text(address.toString())), address.toString());
    } catch (Failure | IllegalArgumentException brokenMap) {
      // The generated text is still of use.
    }
    return Found.none(url);
  }
}
