package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Follows Chromium's downloads, and files each as the owner's. Each counts as a request until then.
 */
final class ChromiumDownloads {
  private static final long MOST_BYTES = 4L << 30;
  private final Path folder;
  private final Map<String, Download> underWay = new ConcurrentHashMap<>();

  private record Download(
      String name, BrowserContext context, Traffic traffic, Exchange exchange) {}

  ChromiumDownloads(Path folder) {
    this.folder = folder;
  }

  ObjectNode behaviour() {
    return Json.object()
        .put("behavior", "allowAndName")
        .put("downloadPath", folder.toString())
        .put("eventsEnabled", true);
  }

  void begin(JsonNode event, ChromiumEngine tab) {
    Traffic traffic = tab.traffic();
    String name = event.path("suggestedFilename").asText();
    underWay.put(
        event.path("guid").asText(),
        new Download(
            name,
            tab.context(),
            traffic,
            traffic.begin("GET", "download:" + name, Map.of(), null, false)));
  }

  void progress(JsonNode event, Pipe pipe) {
    String id = event.path("guid").asText();
    String state = event.path("state").asText();
    if (state.equals("inProgress")) {
      if (event.path("receivedBytes").asLong() > MOST_BYTES
          && underWay.get(id) instanceof Download download)
        pipe.tell(
            "",
            "Browser.cancelDownload",
            download.context().in(Json.object().put("guid", id)),
            error ->
                download
                    .traffic()
                    .say(
                        "a download is past 4 GB and could not be stopped: " + error.getMessage()));
    } else if (underWay.remove(id) instanceof Download download) {
      Thread.startVirtualThread(() ->
          download
              .traffic()
              .end(
                  download.exchange(),
                  state.equals("completed")
                      ? file(id, download)
                      : "the download failed, or was larger than 4 GB"));
    }
  }

  private String file(String id, Download download) {
    try {
      download
          .traffic()
          .downloads()
          .save(download.name(), Files.newInputStream(folder.resolve(id)));
      Files.delete(folder.resolve(id));
      return "";
    } catch (IOException e) {
      return "the download failed: " + e.getMessage();
    }
  }
}
