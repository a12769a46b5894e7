package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Records;
import dev.sidedesk.page.engine.Injected;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a page's DevTools targets: its own, its out-of-process frames and its workers. Each new
 * one waits until it has the settings that the others have.
 */
final class PageTargets {
  /** The targets that a setting applies to. */
  enum Scope {
    FRAMES,
    FRAMES_AND_WORKERS
  }

  private record Setting(String method, ObjectNode params, Scope scope) {}

  /** A script for new documents, with the id that each session gave it. */
  private static final class DocumentScript {
    final String source;
    final Map<String, CompletableFuture<JsonNode>> ids = new HashMap<>();

    DocumentScript(String source) {
      this.source = source;
    }
  }

  private final PageSession session;
  private final FrameTree tree;
  private final Injected injected;
  private final Set<String> frames = new HashSet<>();
  private final Set<String> workers = new HashSet<>();
  private final Map<String, Setting> settings = new LinkedHashMap<>();
  private final List<DocumentScript> scripts = new ArrayList<>();

  private @Nullable ObjectNode inWorkers;

  PageTargets(PageSession session, FrameTree tree, Injected injected) {
    this.session = session;
    this.tree = tree;
    this.injected = injected;
    // A longer request body stays out of the events.
    keep(
        "Network.enable",
        Json.object().put("maxPostDataSize", RequestLog.MOST_SENT),
        Scope.FRAMES_AND_WORKERS);
    keep("Runtime.enable", Json.object(), Scope.FRAMES_AND_WORKERS);
    keep("Target.setAutoAttach", Browser.attaching("iframe", "worker"), Scope.FRAMES_AND_WORKERS);
    for (String domain : List.of("Log", "Inspector"))
      keep(domain + ".enable", Json.object(), Scope.FRAMES);
    keep("Network.setCacheDisabled", Json.object().put("cacheDisabled", true), Scope.FRAMES);
    keep("Page.setInterceptFileChooserDialog", Json.object().put("enabled", true), Scope.FRAMES);
  }

  private synchronized void keep(String method, ObjectNode params, Scope scope) {
    settings.put(method, new Setting(method, params, scope));
  }

  /**
   * Sets up the page's own target, with the screen's {@code metrics}, and lets it run. It does not
   * wait.
   */
  synchronized CompletableFuture<Void> prepare(ObjectNode metrics) {
    List<CompletableFuture<JsonNode>> needed = prepareFrame(session.id());
    for (String feature : List.of("Emulation.setFocusEmulationEnabled", "Input.setInterceptDrags"))
      needed.add(session.send(feature, Json.object().put("enabled", true)));
    needed.add(session.send("Emulation.setDeviceMetricsOverride", metrics));
    session.tell("Runtime.runIfWaitingForDebugger", Json.object());
    return CompletableFuture.allOf(needed.toArray(CompletableFuture<?>[]::new));
  }

  private List<CompletableFuture<JsonNode>> prepareFrame(String id) {
    frames.add(id);
    List<CompletableFuture<JsonNode>> needed =
        new ArrayList<>(List.of(session.send(id, "Page.enable", Json.object())));
    settings
        .values()
        .forEach(setting -> needed.add(session.send(id, setting.method(), setting.params())));
    needed.add(
        session.send(
            id,
            "Page.addScriptToEvaluateOnNewDocument",
            Json.object().put("source", injected.bundled("chromium")).put("runImmediately", true)));
    scripts.forEach(script -> needed.add(add(script, id)));
    return needed;
  }

  /** Sets up a frame's or a worker's new target, and lets it run. It does not wait. */
  synchronized void attached(String id, JsonNode info) {
    String target = info.path("targetId").asText();
    if (info.path("type").asText().equals("iframe")) {
      tree.attached(id, target, info.path("parentFrameId").asText());
      prepareFrame(id).forEach(session::reportRefusal);
      // A sandboxed srcdoc frame does not wait, and may have frames of its own by now.
      session.reportRefusal(
          session
              .send(id, "Page.getFrameTree", Json.object())
              .thenAccept(answer -> tree.addDescendants(answer.path("frameTree"))));
    } else {
      workers.add(id);
      tree.remember(target);
      if (inWorkers != null) tellWorker(id, "Runtime.evaluate", inWorkers);
      for (Setting setting : settings.values())
        if (setting.scope() == Scope.FRAMES_AND_WORKERS)
          tellWorker(id, setting.method(), setting.params());
    }
    session.tell(id, "Runtime.runIfWaitingForDebugger", Json.object());
  }

  /**
   * Which commands a worker takes depends on Chromium's version. Those that it lacks, it has from
   * its frame.
   */
  private void tellWorker(String id, String method, ObjectNode params) {
    var _ = session.send(id, method, params);
  }

  synchronized void detached(String id) {
    frames.remove(id);
    workers.remove(id);
    scripts.forEach(script -> script.ids.remove(id));
    tree.detached(id);
  }

  /**
   * Runs a script in the present workers and at the start of later ones, in place of the last such
   * script. It does not wait.
   */
  synchronized void runInWorkers(String source) {
    ObjectNode params = Json.object().put("expression", source).put("silent", true);
    inWorkers = params;
    workers.forEach(id -> tellWorker(id, "Runtime.evaluate", params));
  }

  synchronized boolean isFrame(String id) {
    return frames.contains(id);
  }

  /** Applies a setting to the present targets and to later ones, without waiting. */
  synchronized void apply(String method, ObjectNode params, Scope scope) {
    keep(method, params, scope);
    frames.forEach(id -> session.tell(id, method, params));
    if (scope == Scope.FRAMES_AND_WORKERS) workers.forEach(id -> tellWorker(id, method, params));
  }

  /** The same, and waits for the page's own target. */
  void set(String method, ObjectNode params, Scope scope) {
    synchronized (this) {
      keep(method, params, scope);
      for (String id : frames) if (!session.is(id)) session.tell(id, method, params);
      if (scope == Scope.FRAMES_AND_WORKERS) workers.forEach(id -> tellWorker(id, method, params));
    }
    session.ask(method, params, JsonNode.class);
  }

  /** Runs a script before each new document's own, and returns what stops that. Neither waits. */
  synchronized Runnable beforeDocuments(String source) {
    DocumentScript script = new DocumentScript(source);
    scripts.add(script);
    frames.forEach(id -> session.reportRefusal(add(script, id)));
    return () -> remove(script);
  }

  private CompletableFuture<JsonNode> add(DocumentScript script, String id) {
    return script.ids.computeIfAbsent(
        id,
        _ ->
            session.send(
                id,
                "Page.addScriptToEvaluateOnNewDocument",
                Json.object().put("source", script.source)));
  }

  private synchronized void remove(DocumentScript script) {
    scripts.remove(script);
    script.ids.forEach((id, added) ->
        session.reportRefusal(
            added.thenAccept(answer ->
                session.tell(
                    id,
                    "Page.removeScriptToEvaluateOnNewDocument",
                    Json.object()
                        .put(
                            "identifier",
                            Records.read(
                                    answer,
                                    Answers.AddedScript.class,
                                    "Page.addScriptToEvaluateOnNewDocument")
                                .identifier())))));
  }
}
