package dev.sidedesk.page.visit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.os.Processes;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Origins;
import dev.sidedesk.tab.TabOwner;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The addresses of a project's own servers and files that anyone has loaded in its tabs. */
public final class KnownPages {
  private static final int MOST = 300;

  /**
   * One page.
   *
   * @param server the folder of its server, from the checkout's root, which stays when the port
   *     changes
   * @param engine what it was seen on, or empty for the default
   */
  public record Page(String url, String server, String session, String engine) {
    /** What names its files. */
    public String key() {
      return Text.digest(server + " " + session + " " + path());
    }

    public String path() {
      return url.replaceFirst("^\\w+://[^/]*", "");
    }

    public HttpUrl address() {
      return HttpUrl.get(url);
    }

    Page at(HttpUrl origin) {
      return new Page(
          address()
              .newBuilder()
              .scheme(origin.scheme())
              .host(origin.host())
              .port(origin.port())
              .toString(),
          server,
          session,
          engine);
    }
  }

  private record Saved(List<Page> pages) {}

  private final TabOwner owner;
  private final StateFile file;
  private @Nullable SequencedMap<String, Page> pages;

  public KnownPages(TabOwner owner) {
    this.owner = owner;
    file =
        new StateFile(
            owner.folder().resolve("verify/pages.json"), StoredFormat.KNOWN_PAGES, owner::notice);
  }

  private SequencedMap<String, Page> pages() {
    if (pages != null) return pages;
    SequencedMap<String, Page> read = new LinkedHashMap<>();
    for (JsonNode each : file.read().path("pages"))
      if (Records.read(each, Page.class, "a known page") instanceof Page page
          && HttpUrl.parse(page.url()) != null) read.put(page.key(), page);
    pages = read;
    return read;
  }

  /** The most recently seen first. */
  public synchronized List<Page> all() {
    return List.copyOf(pages().sequencedValues().reversed());
  }

  /**
   * The folder of the server at an address, if that is this checkout's. A project file's is its
   * host.
   */
  public Optional<String> serverOf(HttpUrl url) {
    if (Network.isProject(url)) return Optional.of(url.host());
    Path checkout = Git.root(owner.root());
    return Optional.of(url)
        .filter(_ -> Loopback.isHost(url.host()))
        .flatMap(_ -> Processes.listenerOn(url.port()))
        .flatMap(server -> Processes.folderOf(server.pid()))
        .filter(folder ->
            folder.startsWith(checkout)
                && (Git.root(folder).equals(checkout) || !Git.tracks(folder)))
        .map(folder -> checkout.relativize(folder).toString());
  }

  /**
   * A page that a caller names, beside those known to be {@code served}. One of another server is
   * told apart by its origin.
   */
  public Page named(HttpUrl url, List<Page> served) {
    String server =
        served.stream()
            .filter(page -> Origins.of(page.address()).equals(Origins.of(url)))
            .map(Page::server)
            .findFirst()
            .or(() -> serverOf(url))
            .orElse(Origins.of(url));
    Page page = new Page(plain(url), server, "", "");
    return all().stream()
        .filter(other -> other.key().equals(page.key()))
        .findFirst()
        .map(other -> other.at(url))
        .orElse(page);
  }

  /** A fragment names another page only where a router uses it. */
  private static String plain(HttpUrl url) {
    return (url.fragment() instanceof String fragment && fragment.matches("!?/.*")
            ? url
            : url.newBuilder().fragment(null).build())
        .toString();
  }

  /**
   * Adds an address if it is the project's and holds no credential, which would also be used again.
   */
  public Optional<Page> add(HttpUrl url, String session, EngineKind engine) {
    return add(url, session, engine.wire());
  }

  /** Adds a page that a caller has named, on the same terms. */
  public void remember(Page page) {
    if (all().stream().noneMatch(other -> other.key().equals(page.key())))
      add(page.address(), page.session(), page.engine());
  }

  private Optional<Page> add(HttpUrl url, String session, String engine) {
    if (!owner.fileFilter().apply(url.toString()).equals(url.toString())
        || !(serverOf(url).orElse(null) instanceof String server)) return Optional.empty();
    Page page = new Page(plain(url), server, session, engine);
    Map<Integer, Boolean> moved = new HashMap<>();
    synchronized (this) {
      pages()
          .replaceAll((_, other) ->
              other.server().equals(server)
                      && other.address().port() != url.port()
                      && moved.computeIfAbsent(
                          other.address().port(),
                          _ -> !serverOf(other.address()).equals(Optional.of(server)))
                  ? other.at(url)
                  : other);
      pages().putLast(page.key(), page);
      if (pages().size() > MOST) pages().pollFirstEntry();
      save();
    }
    return Optional.of(page);
  }

  /** Forgets a page that is gone for good. */
  public synchronized void remove(Page page) {
    if (pages().remove(page.key()) != null) save();
  }

  private void save() {
    file.save(Records.write(new Saved(List.copyOf(pages().values()))));
  }
}
