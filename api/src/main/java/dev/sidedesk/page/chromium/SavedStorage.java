package dev.sidedesk.page.chromium;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.client.Spawn;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps on disk what a named session's pages store, since Chromium holds a context's storage in
 * memory alone. Each origin has a file for localStorage, which follows every change, and one for
 * IndexedDB, caches and private files, which is read out a moment after a change and at the end. A
 * session that stores what a file cannot hold is given a profile of its own.
 */
final class SavedStorage {

  private static final long AFTER_MILLIS = 1000;
  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  /**
   * What the storage bundle reads at an origin, each part as JSON text. {@code lost} names what it
   * left out.
   */
  private record OriginStorage(
      String local, @Nullable String data, boolean large, List<String> lost) {}

  private final BrowserContext context;
  private final Path folder;
  private final Path profile;

  /** Each origin's localStorage. It guards itself and {@link #changedLocal}. */
  private final Map<String, ObjectNode> local = new HashMap<>();

  private final Set<String> changedLocal = new HashSet<>();
  private final Set<String> changedData = ConcurrentHashMap.newKeySet();
  private final Set<String> visited = ConcurrentHashMap.newKeySet();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private final Map<Path, StateFile> files = new ConcurrentHashMap<>();
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile @Nullable HiddenPage page;
  private volatile long lastMillis;
  private boolean closed;

  SavedStorage(BrowserContext context, Path profile) {
    this.context = context;
    this.profile = profile;
    folder = context.network().folder().resolve("chromium-storage");
  }

  private Path path(String origin, String part) {
    return folder.resolve(Text.digest(origin) + "." + part + ".json");
  }

  private StateFile file(Path path) {
    return files.computeIfAbsent(
        path, _ -> new StateFile(path, StoredFormat.SESSION_STORAGE, context.network()::notice));
  }

  /**
   * Gives a new context what was saved. An origin's files that Chromium will not take are reported
   * and set aside.
   */
  synchronized void restore() {
    Map<String, ObjectNode> saved = new HashMap<>();
    for (File each :
        requireNonNullElse(
            folder.toFile().listFiles((_, name) -> name.endsWith(".json")), new File[0]))
      if (file(each.toPath()).read() instanceof ObjectNode part && part.has("origin"))
        saved.computeIfAbsent(part.get("origin").asText(), _ -> Json.object()).setAll(part);
    withPage(
        saved.keySet(),
        (hidden, origin) -> {
          ObjectNode parts = requireNonNull(saved.get(origin));
          try {
            hidden.call(origin, "write", parts);
            synchronized (local) {
              if (Json.read(parts.path("local").asText("{}")) instanceof ObjectNode items)
                local.put(origin, items);
            }
          } catch (CommandError error) {
            if (error.isLate() || error.isTargetGone()) throw error;
            for (String part : List.of("local", "data"))
              if (parts.has(part))
                file(path(origin, part))
                    .setAside("could not be restored (" + error.getMessage() + ")");
          }
        });
  }

  /** Deletes the files, once a profile on disk has their content. */
  void discard() {
    for (File each :
        requireNonNullElse(
            folder.toFile().listFiles((_, name) -> name.endsWith(".json")), new File[0]))
      ProfileCopy.discard(each.toPath());
  }

  private void withPage(Set<String> origins, BiConsumer<HiddenPage, String> work) {
    if (origins.isEmpty()) return;
    try (HiddenPage hidden = new HiddenPage(context)) {
      page = hidden;
      origins.forEach(origin -> work.accept(hidden, origin));
    } finally {
      page = null;
    }
  }

  void paused(String session, JsonNode event) {
    if (page instanceof HiddenPage hidden) hidden.paused(session, event);
  }

  /** Takes an event of one of the context's tabs, on the pipe's thread. */
  void event(PageSession tab, String method, JsonNode params) {
    if (method.equals("Network.requestWillBeSent")
        && params.path("type").asText().equals("Document")) {
      String origin = FrameTree.originOf(params.at("/request/url").asText());
      if (origin.isEmpty()) return;
      visited.add(origin);
      for (String track :
          List.of("Storage.trackIndexedDBForOrigin", "Storage.trackCacheStorageForOrigin"))
        tab.tell(track, Json.object().put("origin", origin));
    } else if (method.startsWith("Storage.") && method.endsWith("Updated")) {
      changedData.add(FrameTree.originOf(params.path("origin").asText()));
      saveSoon();
    }
    // A caret marks the partition of a frame in another site's page.
    else if (method.startsWith("DOMStorage.")
        && params.at("/storageId/isLocalStorage").asBoolean()
        && !params.at("/storageId/storageKey").asText().contains("^")) {
      changeLocal(params);
      saveSoon();
    }
  }

  private void changeLocal(JsonNode event) {
    String origin = event.at("/storageId/securityOrigin").asText();
    synchronized (local) {
      ObjectNode items = local.computeIfAbsent(origin, _ -> Json.object());
      changedLocal.add(origin);
      if (event.has("newValue")) items.set(event.path("key").asText(), event.get("newValue"));
      else if (event.has("key")) items.remove(event.get("key").asText());
      else items.removeAll();
    }
  }

  /** Reading out takes a tenth of the time at most. */
  private void saveSoon() {
    if (!due.getAndSet(true))
      Thread.startVirtualThread(() -> {
        Spawn.pause(Math.max(AFTER_MILLIS, 10 * lastMillis));
        due.set(false);
        writeLocal();
        save(changedData, false);
      });
  }

  /** Writes the changes to localStorage. */
  void writeLocal() {
    synchronized (files) {
      Map<String, String> texts = new HashMap<>();
      synchronized (local) {
        changedLocal.forEach(
            origin -> texts.put(origin, Json.write(requireNonNull(local.get(origin)))));
        changedLocal.clear();
      }
      // Compressed text has lone surrogates, which UTF-8 cannot hold.
      texts.forEach((origin, text) ->
          write(
              origin,
              "local",
              LONE_SURROGATE
                  .matcher(text)
                  .replaceAll(lone -> "\\\\u" + Integer.toHexString(lone.group().charAt(0)))));
    }
  }

  private void write(String origin, String part, String text) {
    Path path = path(origin, part);
    if (!text.equals("{}") || Files.exists(path))
      file(path).save(Json.object().put("origin", origin).put(part, text));
  }

  /** Saves everything, once the context's pages are closed. */
  void close() {
    writeLocal();
    save(visited, true);
  }

  private synchronized void save(Set<String> pending, boolean last) {
    if (closed) return;
    closed = last;
    Set<String> origins = Set.copyOf(pending);
    pending.removeAll(origins);
    long began = System.nanoTime();
    try {
      withPage(
          origins,
          (hidden, origin) -> {
            try {
              save(
                  origin,
                  Records.read(
                      hidden.call(origin, "read", Json.object()), OriginStorage.class, "storage"),
                  last);
            } catch (CommandError error) {
              report(origin, error);
            }
          });
    } catch (CommandError error) {
      report(String.join(", ", origins), error);
    }
    lastMillis = (System.nanoTime() - began) / 1_000_000;
  }

  private void save(String origin, OriginStorage contents, boolean last) {
    if (last)
      synchronized (files) {
        write(origin, "local", contents.local());
      }
    if (contents.data() instanceof String data) write(origin, "data", data);
    if ((!contents.large() && contents.lost().isEmpty()) || !told.add(origin)) return;
    try {
      PrivateFiles.folder(profile.resolve("Default"));
    } catch (IOException e) {
      context.network().notice("A session's profile could not be made: " + e.getMessage() + ".");
    }
    if (!contents.lost().isEmpty())
      context
          .network()
          .notice(
              context.network().shown(origin)
                  + " stores "
                  + String.join(" and ", contents.lost())
                  + " in a named session, which ends with that session's last tab. From then on the session has a browser of its own, which keeps everything.");
  }

  private void report(String origin, CommandError error) {
    if (!context.browser().isEnding())
      context
          .network()
          .notice(
              "What "
                  + context.network().shown(origin)
                  + " last stored in a named session was not saved: "
                  + error.getMessage()
                  + ".");
  }
}
