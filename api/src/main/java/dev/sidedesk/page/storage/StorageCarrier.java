package dev.sidedesk.page.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.script.Frames;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/**
 * Carries one session's localStorage from engine to engine. It keeps a digest of each value that it
 * carried, in carried.json, and carries only what has changed since. So an old value on one engine
 * never replaces a newer one on the other.
 */
public final class StorageCarrier {

  /** How WebKit names an origin's file. Port 0 is the scheme's own. */
  private static final Pattern WEBKIT_FILE = Pattern.compile("(https?)_(.+)_(\\d+)\\.localstorage");

  private final Network network;
  private final Function<EngineKind, PageEngine.Provider> engines;
  private final Predicate<HttpUrl> isOutdatedOnWebView;
  private final StateFile file;
  private final ObjectNode carried;

  /** WebKit writes an origin's file a second late, so the files alone would miss the latest. */
  private final Set<String> seenOnWebView = ConcurrentHashMap.newKeySet();

  public StorageCarrier(
      Network network,
      Function<EngineKind, PageEngine.Provider> engines,
      Predicate<HttpUrl> isOutdatedOnWebView) {
    this.network = network;
    this.engines = engines;
    this.isOutdatedOnWebView = isOutdatedOnWebView;
    file =
        new StateFile(
            network.folder().resolve("carried.json"), StoredFormat.CARRIED, network::notice);
    carried = file.read().path("origins") instanceof ObjectNode origins ? origins : Json.object();
  }

  /** Notes that a document on WebView has used its origin's storage. Any thread may call it. */
  public void usedOnWebView(String origin) {
    if (HttpUrl.parse(origin) != null) seenOnWebView.add(origin);
  }

  /** Gives an engine what has changed in an origin's localStorage on the other one. */
  public synchronized void carry(
      WebStorage storage, EngineKind to, Map<String, String> env, Deadline deadline) {
    carry(storage, to, true, env, deadline);
  }

  private void carry(
      WebStorage storage,
      EngineKind to,
      boolean replaces,
      Map<String, String> env,
      Deadline deadline) {
    JsonNode before = carried.path(storage.origin());
    ObjectNode digests = Json.object();
    ObjectNode changes = Json.object();
    before
        .fieldNames()
        .forEachRemaining(key -> {
          if (!storage.local().containsKey(key)) changes.putNull(key);
        });
    storage
        .local()
        .forEach((key, value) -> {
          digests.put(key, Text.digest(value));
          if (!digests.get(key).equals(before.get(key))) changes.put(key, value);
        });
    if (digests.equals(before)) return;
    if (!changes.isEmpty())
      try (ScratchPage page = new ScratchPage(engines.apply(to), network, env)) {
        Frames frames = page.at(storage.origin(), deadline);
        frames.run(
            frames.top(),
            "changeStorage",
            Json.object().put("changes", Json.write(changes)).put("replaces", replaces));
      }
    carried.set(storage.origin(), digests);
    file.save(Json.object().set("origins", carried.deepCopy()));
  }

  /**
   * Gives Chromium what WebView stores for each origin that was never carried: for every site,
   * since a link or a redirect may lead to any, and of the project's files for those at {@code
   * address}. A key that Chromium has already keeps its value.
   */
  public synchronized void carryNewOrigins(
      String address, Map<String, String> env, Deadline deadline) {
    List<String> origins =
        Stream.concat(seenOnWebView.stream(), storedOnWebView())
            .distinct()
            .filter(origin -> !carried.has(origin) && isWanted(origin, address))
            .toList();
    if (origins.isEmpty()) return;
    try (ScratchPage page = new ScratchPage(engines.apply(EngineKind.WEBVIEW), network, env)) {
      for (String origin : origins) {
        Frames frames = page.at(origin, deadline);
        carry(
            WebStorage.of(frames, false)
                .ifKnown()
                .orElseThrow(() -> frames.unreadable(frames.top())),
            EngineKind.CHROMIUM,
            false,
            env,
            deadline);
      }
    }
  }

  private boolean isWanted(String origin, String address) {
    if (!(HttpUrl.parse(origin) instanceof HttpUrl url) || isOutdatedOnWebView.test(url))
      return false;
    return Network.isProject(url) ? address.startsWith(origin + "/") : network.permits(url);
  }

  private Stream<String> storedOnWebView() {
    String[] names = network.folder().resolve("storage/localstorage").toFile().list();
    return Stream.of(requireNonNullElse(names, new String[0]))
        .map(WEBKIT_FILE::matcher)
        .filter(Matcher::matches)
        .map(name ->
            name.group(1)
                + "://"
                + URLDecoder.decode(name.group(2), UTF_8)
                + (name.group(3).equals("0") ? "" : ":" + name.group(3)));
  }
}
