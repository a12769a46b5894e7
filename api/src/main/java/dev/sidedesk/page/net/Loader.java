package dev.sidedesk.page.net;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Sends a tab's requests with the right cookies, where its engine does not send them itself. */
public final class Loader {
  private final Traffic traffic;
  private final Network network;
  private final Traffic.Listener listener;
  private volatile boolean namedThirdParty;
  private final List<Supplier<Deadline>> steps = new CopyOnWriteArrayList<>();
  private volatile String page = "";

  Loader(Traffic traffic, Traffic.Listener listener) {
    this.traffic = traffic;
    this.listener = listener;
    network = traffic.network();
  }

  void documentArrived() {
    namedThirdParty = false;
  }

  /** Sets the top document's address, against which other sites are judged. */
  public void setPage(String url) {
    page = url;
  }

  /**
   * Until the returned action runs, a mock's delay that holds the page's thread ends with this
   * step.
   */
  public Runnable obey(Supplier<Deadline> step) {
    steps.add(step);
    return () -> steps.remove(step);
  }

  private static boolean isOver(Supplier<Deadline> step) {
    try {
      step.get().check();
      return step.get().passed();
    } catch (Failure cancelled) {
      return true;
    }
  }

  /**
   * Sends a logged request. A download is saved here and answered with 204, which leaves the page
   * as it is.
   */
  public Loaded send(Exchange exchange, byte @Nullable [] body, Requester requester)
      throws IOException {
    HttpUrl url = HttpUrl.parse(exchange.url());
    if (url == null) throw new IOException("pages load only over http and https");
    traffic.checkOnline();
    if (exchange.equals(traffic.navigation())) traffic.writes().newDocument();
    if (!Network.isProject(url) && !Set.of("GET", "HEAD", "OPTIONS").contains(exchange.method()))
      traffic.writes().admit();
    try {
      network.permit(url);
      Loaded loaded =
          traffic
              .mocks()
              .take(exchange.method(), url, exchange.headers())
              .orElse(_ -> Optional.empty())
              .await(() ->
                  exchange.isAborted()
                      || (exchange.isBlocking() && steps.stream().anyMatch(Loader::isOver)))
              .orElse(null);
      if (loaded == null)
        loaded =
            allowProjectOrigin(
                network.send(
                    exchange.method(),
                    url,
                    traffic.mocks().withHeaders(url, exchange.headers()),
                    body,
                    noteThirdParty(
                        url,
                        exchange.isPreflight() ? null : requester.cookies(url, exchange.method())),
                    exchange::onCancel),
                exchange);
      exchange.answered(loaded);
      String type = loaded.header("Content-Type");
      if (requester.isRefusedBy(loaded.header("Cross-Origin-Resource-Policy"), url)) {
        loaded.close();
        throw new IOException("blocked by its Cross-Origin-Resource-Policy");
      }
      boolean document = requester.mode() == Requester.Mode.NAVIGATE;
      if (document) traffic.policies().keep(url, ContentPolicy.of(loaded));
      if (document && Downloads.isDownload(loaded)) {
        traffic.downloads().save(Downloads.nameOf(loaded, url, ""), loaded.body());
        return Loaded.text(204, "");
      }

      if (type.startsWith("image/avif")) listener.needs("AVIF images");
      return type.startsWith("image/webp")
              && loaded.status() == 200
              && !exchange.headers().getOrDefault("Accept", "*/*").equals("*/*")
          ? WebP.asPng(loaded)
          : loaded;
    } catch (IOException e) {
      throw new IOException(Transport.explain(e, url), e);
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /**
   * A project page's origin is sent as "null", so a server that allows that has allowed the page.
   */
  private static Loaded allowProjectOrigin(Loaded loaded, Exchange exchange) {
    String origin = exchange.headers().getOrDefault("Origin", "");
    if (!loaded.header("Access-Control-Allow-Origin").equals("null")
        || !(HttpUrl.parse(origin) instanceof HttpUrl from
            && ProjectFiles.isProjectHost(from.host()))) return loaded;
    return new Loaded(
        loaded.status(),
        loaded.headers().newBuilder().set("Access-Control-Allow-Origin", origin).build(),
        loaded.body());
  }

  /** A request of the top document, for one whose frame is not known. */
  public Requester fromTop(Requester.Credentials credentials) {
    return Requester.of(List.of(Origins.of(page)), Requester.Mode.NO_CORS, credentials);
  }

  /**
   * Says, once for each document, that it depends on what browsers disagree on. Returns {@code
   * access}.
   */
  private Cookies.@Nullable Access noteThirdParty(HttpUrl url, Cookies.@Nullable Access access) {
    if (namedThirdParty
        || access == null
        || (access.partition() instanceof Cookie.Partition partition && !partition.crossSite()))
      return access;
    network.cookies().matching(url, access).stream()
        .filter(cookie -> cookie.partition() == null)
        .findFirst()
        .ifPresent(cookie -> {
          namedThirdParty = true;
          traffic.say(
              "it used the third-party cookie "
                  + Text.quote(cookie.name(), 60)
                  + " of "
                  + cookie.domain()
                  + ", which some browsers withhold unless it is Partitioned");
        });
    return access;
  }

  /**
   * What {@code document.cookie} shows in a document at this address, inside these {@link
   * Requester#frames}.
   */
  public String scriptCookies(String address, List<String> frames) {
    if (!(HttpUrl.parse(address) instanceof HttpUrl url)) return "";
    Cookies.Access access = ofScript(url, frames);
    noteThirdParty(url, access);
    return network.cookies().header(url, access);
  }

  public void setScriptCookie(String address, List<String> frames, String cookie) {
    if (HttpUrl.parse(address) instanceof HttpUrl url)
      network.cookies().set(url, cookie, ofScript(url, frames));
  }

  private static Cookies.Access ofScript(HttpUrl url, List<String> frames) {
    return Requester.of(frames, Requester.Mode.NO_CORS, Requester.Credentials.INCLUDE)
        .embedded(url, true);
  }
}
