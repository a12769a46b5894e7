package dev.sidedesk.ui.webview;

import static java.util.Objects.requireNonNullElse;

import com.sun.webkit.LoadListenerClient;
import com.sun.webkit.WebPage;
import com.sun.webkit.dom.ElementImpl;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.page.net.Requester;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.web.WebHistory;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Works out who makes each request of a page. WebKit hands its loader only an address and headers.
 * The frame comes from the load event just before. FX thread only.
 */
final class PageRequests implements LoadListenerClient {
  private static final int KEPT = 2000;

  private record Announced(String url, long frame, boolean navigation) {}

  private final WebPage page;
  private final WebHistory history;
  private final Map<Long, String> embedderPolicies = new HashMap<>();
  private final Set<String> workers = new HashSet<>();
  private final Deque<Announced> announced = new ArrayDeque<>();

  /** Who led the top frame to each address, which a reload or a step in the history keeps. */
  private final SequencedMap<String, Optional<String>> initiators = new LinkedHashMap<>();

  /** The origin of the page that opened this one, which its blank first document has too. */
  private String opener = Origins.OPAQUE;

  /** The address that the agent or the person has just entered. */
  private @Nullable HttpUrl entered;

  /**
   * The origin that is leading another frame somewhere, which a request without a referrer does not
   * show.
   */
  private @Nullable String actor;

  private Deadline actorExpires = Deadline.in(0);

  /** The load that WebKit is being told to continue, after a redirect or a preflight. */
  private @Nullable LoadTerms continued;

  PageRequests(WebPage page, WebHistory history) {
    this.page = page;
    this.history = history;
    page.addLoadListenerClient(this);
  }

  void openedBy(PageRequests other) {
    opener = other.originOf(other.page.getMainFrame());
  }

  /** Notes that a document is about to follow a link or submit a form into another frame. */
  void expectActor(String origin) {
    actor = origin;
    actorExpires = Deadline.in(1);
  }

  /** The Cross-Origin-Embedder-Policy of a frame's document, or empty. */
  String embedderPolicy(long frame) {
    return embedderPolicies.getOrDefault(frame, "");
  }

  void setEmbedderPolicy(long frame, String header) {
    if (header.isEmpty()) embedderPolicies.remove(frame);
    else embedderPolicies.put(frame, header.replaceFirst("\\s*;.*", ""));
  }

  void expectWorker(String address) {
    if (address.startsWith("http")) workers.add(address);
  }

  /** Whether a load is a worker's script. Only secure addresses get a header that says so. */
  boolean isWorker(String address, Map<String, String> headers) {
    return workers.remove(address) || "worker".equals(headers.get("Sec-Fetch-Dest"));
  }

  void expectEntered(String address) {
    entered = HttpUrl.parse(address);
  }

  @Override
  public void dispatchLoadEvent(
      long frame, int state, String url, String type, double progress, int error) {
    if (state == PAGE_STARTED || state == PAGE_REDIRECTED)
      announce(new Announced(url, frame, true));
  }

  @Override
  public void dispatchResourceLoadEvent(
      long frame, int state, String url, String type, double progress, int error) {
    if (state == RESOURCE_STARTED || state == RESOURCE_REDIRECTED)
      announce(new Announced(url, frame, false));
  }

  private void announce(Announced load) {
    if (!load.url().startsWith("http")) return;
    announced.addFirst(load);
    if (announced.size() > KEPT) announced.removeLast();
  }

  /** Runs a call into WebKit that starts the next request of the same load. */
  void continuing(LoadTerms load, Runnable call) {
    continued = load;
    try {
      call.run();
    } finally {
      continued = null;
    }
  }

  /** The terms of a request that is starting. */
  LoadTerms take(String method, String address, Map<String, String> headers) {
    // The latest, since WebKit also announces loads that it then drops.
    Announced source =
        announced.stream().filter(each -> each.url().equals(address)).findFirst().orElse(null);
    announced.remove(source);
    LoadTerms earlier =
        continued != null && isSameResource(continued.url(), address) ? continued : null;
    long frame =
        earlier != null ? earlier.frame() : source != null ? source.frame() : page.getMainFrame();
    Requester asker =
        earlier != null
            ? earlier.requester()
            : source != null && source.navigation()
                ? navigator(frame, address, headers)
                : Requester.of(
                    source != null
                        ? originsFrom(frame)
                        : List.of(
                            Origins.of(
                                headers.getOrDefault(
                                    "Origin", headers.getOrDefault("Referer", ""))),
                            originOf(frame)),
                    Requester.Mode.CORS,
                    Requester.Credentials.SAME_ORIGIN);
    if (asker.frames().isEmpty()) {
      initiators.putLast(address, Optional.ofNullable(asker.origin()));
      if (initiators.size() > KEPT) initiators.pollFirstEntry();
    }
    return LoadTerms.of(method, address, headers, frame, asker, earlier);
  }

  private static boolean isSameResource(String one, String other) {
    return HttpUrl.parse(one) instanceof HttpUrl first
        && HttpUrl.parse(other) instanceof HttpUrl second
        && Origins.of(first).equals(Origins.of(second))
        && first.pathSegments().equals(second.pathSegments());
  }

  private static Optional<String> claimedOrigin(Map<String, String> headers) {
    return Stream.of("Origin", "Referer")
        .map(name -> Origins.of(headers.getOrDefault(name, "")))
        .filter(origin -> !origin.equals(Origins.OPAQUE))
        .findFirst();
  }

  private Requester navigator(long frame, String address, Map<String, String> headers) {
    boolean top = frame == page.getMainFrame();
    Optional<String> initiator =
        Optional.of(
            !top && isBlank(frame) && !headers.containsKey("Origin")
                ? originOf(page.getParentFrame(frame))
                : claimedOrigin(headers)
                    .orElseGet(
                        () -> actor != null && !actorExpires.passed() ? actor : originOf(frame)));
    actor = null;
    if (top && entered != null && entered.equals(HttpUrl.parse(address)))
      initiator = Optional.empty();
    // WebKit has moved to the entry before it asks for it.
    else if (top && !headers.containsKey("Origin") && address.equals(presentEntry()))
      initiator = initiators.getOrDefault(address, Optional.of(Origins.of(address)));
    if (top) entered = null;
    return new Requester(
        initiator.orElse(null),
        top ? List.of() : originsFrom(page.getParentFrame(frame)),
        Requester.Mode.NAVIGATE,
        Requester.Credentials.INCLUDE,
        List.of());
  }

  private String presentEntry() {
    int index = history.getCurrentIndex();
    return index >= 0 && index < history.getEntries().size()
        ? history.getEntries().get(index).getUrl()
        : "";
  }

  private List<String> originsFrom(long frame) {
    List<String> origins = new ArrayList<>();
    for (long each = frame; each != 0; each = page.getParentFrame(each))
      origins.add(originOf(each));
    return origins.isEmpty() ? List.of(Origins.OPAQUE) : origins;
  }

  private String originOf(long frame) {
    if (isSandboxed(frame)) return Origins.OPAQUE;
    if (!isBlank(frame)) return Origins.of(page.getURL(frame));
    long parent = page.getParentFrame(frame);
    return parent == 0 ? opener : originOf(parent);
  }

  private boolean isBlank(long frame) {
    return requireNonNullElse(page.getURL(frame), "").matches("(?s)|about:.*");
  }

  private boolean isSandboxed(long frame) {
    if (frame == 0 || frame == page.getMainFrame()) return false;
    return (page.getOwnerElement(frame) instanceof ElementImpl owner
            && owner.hasAttribute("sandbox")
            && !owner
                .getAttribute("sandbox")
                .toLowerCase(Locale.ROOT)
                .contains("allow-same-origin"))
        || isSandboxed(page.getParentFrame(frame));
  }
}
