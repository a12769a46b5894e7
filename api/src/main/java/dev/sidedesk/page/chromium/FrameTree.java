package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.page.engine.PageEngine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A page's frames, and the context in which each one's scripts run. A frame from another site than
 * its parent's runs in another process, and has a DevTools session of its own.
 */
final class FrameTree {
  private static final int MOST_REMEMBERED = 2000;
  private final String top;
  private final Map<String, String> parents = new LinkedHashMap<>();
  private final Map<String, ExecutionContext> contexts = new HashMap<>();
  private final Set<String> origins = new HashSet<>();
  private boolean originsChanged;

  /** The session of each frame that runs in another process than its parent. */
  private final Map<String, String> remote = new HashMap<>();

  /**
   * Frames and workers of the page, also recent ones that are gone, whose last requests may still
   * come.
   */
  private final SequencedSet<String> known = new LinkedHashSet<>();

  /** The context of each frame's parent that has been told which element holds it. */
  private final Map<String, ExecutionContext> registered = new HashMap<>();

  /** Numbers repeat between processes; {@code unique} does not. */
  record ExecutionContext(String session, int number, String unique) {}

  FrameTree(String top) {
    this.top = top;
  }

  synchronized void event(String session, String method, JsonNode params) {
    String frame = params.path("frameId").asText();
    switch (method) {
      case "Page.frameAttached" -> {
        add(frame, params.path("parentFrameId").asText());
        remote.remove(frame);
      }
      // A swap moves the frame to another process.
      case "Page.frameDetached" -> {
        if (!params.path("reason").asText().equals("swap")) remove(frame);
      }
      case "Page.frameNavigated" -> {
        removeChildren(params.at("/frame/id").asText());
        if (params.at("/frame/id").asText().equals(top)) origins.clear();
        addOrigin(params.at("/frame/url").asText());
      }
      // A worker of that origin must have the tab's rules before the document can speak to it.
      case "Network.requestWillBeSent" -> {
        if (params.path("type").asText().equals("Document"))
          addOrigin(params.at("/request/url").asText());
      }
      case "Runtime.executionContextsCleared", "Inspector.targetCrashed" -> dropContexts(session);
      case "Runtime.executionContextDestroyed" ->
          contexts
              .values()
              .removeIf(context ->
                  context.unique().equals(params.path("executionContextUniqueId").asText()));
      case "Runtime.executionContextCreated" -> {
        JsonNode context = params.path("context");
        if (context.at("/auxData/isDefault").asBoolean())
          contexts.put(
              context.at("/auxData/frameId").asText(),
              new ExecutionContext(
                  session, context.path("id").asInt(), context.path("uniqueId").asText()));
      }
      default -> {}
    }
  }

  private void addOrigin(String address) {
    origins.add(originOf(address));
    originsChanged = true;
  }

  /** Whether a document has been asked for or has arrived since this was last called. */
  synchronized boolean takeOriginsChanged() {
    boolean changed = originsChanged;
    originsChanged = false;
    return changed;
  }

  private void add(String frame, String parent) {
    parents.putIfAbsent(frame, parent);
    remember(frame);
  }

  /** Counts a frame's or a worker's id as the page's. */
  synchronized void remember(String id) {
    known.addLast(id);
    if (known.size() > MOST_REMEMBERED) known.removeFirst();
  }

  private void remove(String frame) {
    removeChildren(frame);
    parents.remove(frame);
    registered.remove(frame);
    remote.remove(frame);
  }

  private void removeChildren(String frame) {
    parents.keySet().stream()
        .filter(child -> frame.equals(parents.get(child)))
        .toList()
        .forEach(this::remove);
  }

  private void dropContexts(String session) {
    contexts.values().removeIf(context -> context.session().equals(session));
  }

  /** A frame has moved to another process than its parent's. */
  synchronized void attached(String session, String frame, String parent) {
    if (!parent.isEmpty()) add(frame, parent);
    remote.put(frame, session);
  }

  /**
   * Adds the frames that a document made before its session was attached, from {@code
   * Page.getFrameTree}.
   */
  synchronized void addDescendants(JsonNode node) {
    for (JsonNode child : node.path("childFrames")) {
      add(child.at("/frame/id").asText(), node.at("/frame/id").asText());
      addDescendants(child);
    }
  }

  /** A session has ended. Its frame is gone, unless that has moved back to its parent's process. */
  synchronized void detached(String session) {
    dropContexts(session);
    remote.keySet().stream()
        .filter(frame -> isRootOf(session, frame))
        .toList()
        .forEach(this::remove);
  }

  synchronized boolean isRootOf(String session, String frame) {
    return session.equals(remote.get(frame));
  }

  synchronized boolean holds(String id) {
    return id.equals(top) || parents.containsKey(id) || known.contains(id);
  }

  /** The sessions in which documents run. */
  synchronized Set<String> sessions() {
    return contexts.values().stream().map(ExecutionContext::session).collect(Collectors.toSet());
  }

  /** Whether a frame has had or asked for this origin since the top document came. */
  synchronized boolean hasShown(String origin) {
    return origins.contains(origin);
  }

  /** An address's origin as DevTools writes it; empty if it has none. */
  static String originOf(String address) {
    return HttpUrl.parse(address.replaceFirst("^blob:", "")) instanceof HttpUrl url
        ? new HttpUrl.Builder()
            .scheme(url.scheme())
            .host(url.host())
            .port(url.port())
            .toString()
            .replaceFirst("/$", "")
        : "";
  }

  synchronized @Nullable ExecutionContext context(String frame) {
    return contexts.get(frame);
  }

  /** The frames that run in another process than their parent, outermost first. */
  synchronized List<String> remoteFrames() {
    return parents.keySet().stream().filter(remote::containsKey).toList();
  }

  /** How many borders between processes lie above a frame, its own included. */
  synchronized int depth(String frame) {
    return (remote.containsKey(frame) ? 1 : 0)
        + (parents.get(frame) instanceof String parent ? depth(parent) : 0);
  }

  /** Parents first. */
  synchronized List<PageEngine.Frame> all() {
    List<PageEngine.Frame> all = new ArrayList<>(List.of(new PageEngine.Frame(top, "")));
    parents.entrySet().stream()
        .limit(200)
        .forEach(entry -> all.add(new PageEngine.Frame(entry.getKey(), entry.getValue())));
    return all;
  }

  /** The context of a frame's parent, if that has yet to be told of the frame. */
  synchronized @Nullable ExecutionContext unregisteredParent(PageEngine.Frame frame) {
    ExecutionContext parent = contexts.get(frame.parent());
    return parent == null || parent.equals(registered.get(frame.id())) ? null : parent;
  }

  synchronized void register(String frame, ExecutionContext parent) {
    registered.put(frame, parent);
  }
}
