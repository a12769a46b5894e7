package dev.sidedesk.page.edit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.net.Exchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Next sends client modules as hot updates, and for server components has the page ask for its
 * content again.
 */
final class Next implements DevServer {
  /** A request this soon after a change may be rendered before the server's watcher has seen it. */
  private static final long WATCHER_MILLIS = 40;

  private static final long SEARCH_AGAIN_MILLIS = 250;

  private static final String NOTICES = "serverComponentChanges|serverOnlyChanges|reloadPage";
  private static final Pattern FRAME = Pattern.compile("(?m)^> *(\\d{1,7}) \\| ?(.*)");
  private static final Pattern CLIENT = Pattern.compile("(?m)^\\s*['\"]use client['\"]");

  private final Evidence evidence;
  private final Set<Path> onServer = new HashSet<>();
  private final Map<Path, Long> searched = new HashMap<>();

  Next(Evidence evidence) {
    this.evidence = evidence;
  }

  @Override
  public Verdict judge(EditedFile file) {
    if (!(evidence.last("building|built|sync|turbopack-message").orElse(null)
            instanceof Evidence.Event status)
        || !status.is("built|sync")) return new Verdict.Pending("Next is still compiling");
    if (!status.json().path("errors").isEmpty()) return broken(status, file);
    if (evidence.last(NOTICES).filter(notice -> renderedAfter(notice.time()).isEmpty()).isPresent()
        || evidence.loads().stream()
            .anyMatch(load -> load.isAwaited() && load.url().matches(".*(/_next/static/|_rsc=).*")))
      return evidence.loads().stream().anyMatch(Exchange::isAwaited)
          ? new Verdict.Pending("the server is still rendering")
          : evidence.unlessNews(
              file, new Verdict.Stale("the page did not ask for its new content"));
    Evidence.Version client = clientVersion(file);
    if (client == Evidence.Version.OLDER)
      return evidence.unlessNews(file, new Verdict.Stale("Next still gives an older version"));
    if (!isServerModule(file))
      return client == Evidence.Version.CURRENT
          ? new Verdict.Live()
          : evidence.unlessNews(file, new PlainFiles(evidence).judge(file));
    if (isOfAnotherRoute(file)) return evidence.unlessNews(file, Verdict.UNUSED);
    boolean rendered =
        evidence.events(NOTICES, file.changed()).stream()
            .anyMatch(notice ->
                renderedAfter(Math.max(notice.time(), file.changed() + WATCHER_MILLIS))
                    .isPresent());
    if (rendered) return new Verdict.Live();
    return evidence.unlessNews(
        file,
        evidence.documentTime() > file.changed()
            ? new Verdict.Unknown()
            : new Verdict.Stale("Next did not notice the change"));
  }

  /**
   * Next repeats an error for a while, so one whose quoted line is no longer in the file is an
   * earlier version's.
   */
  private Verdict broken(Evidence.Event status, EditedFile file) {
    String message =
        DevServer.plain(
            status.json().at("/errors/0/message").asText(status.json().at("/errors/0").asText()));
    Matcher frame = FRAME.matcher(message);
    boolean own =
        message.lines().limit(1).anyMatch(line -> line.contains(file.baseName())) && frame.find();
    boolean current =
        own
            && file.text()
                .lines()
                .skip(Math.max(0, Integer.parseInt(frame.group(1)) - 1L))
                .limit(1)
                .anyMatch(line ->
                    Text.contains(line, frame.group(2).replace("…", "").replace("...", "")));
    Verdict broken = new Verdict.Broken(message);
    if (status.time() >= file.changed() && (current || !own) && evidence.isQuiet(file, 250))
      return broken;
    return evidence.unlessNews(
        file,
        evidence.documentTime() > file.changed()
            ? broken
            : new Verdict.Stale("Next still reports an earlier error"));
  }

  private Stream<Exchange> renderings() {
    return evidence.loads().reversed().stream()
        .filter(load ->
            load.status() > 0
                && !load.isAwaited()
                && !load.isPrefetch()
                && (load.type().matches("text/(x-component|html).*")
                    || load.url().contains("/_next/data/")));
  }

  private Optional<Exchange> renderedAfter(long time) {
    return renderings().filter(load -> load.time() >= time).findFirst();
  }

  private Evidence.Version clientVersion(EditedFile file) {
    for (Evidence.Event update :
        evidence.events("turbopack-message", evidence.documentTime()).reversed()) {
      if (!update.text().contains(file.baseName())) continue;
      for (JsonNode map : update.json().findValues("map").reversed()) {
        Evidence.Version version =
            map.isTextual()
                ? Evidence.versionIn(Json.read(map.asText()), file)
                : Evidence.Version.UNKNOWN;
        if (version != Evidence.Version.UNKNOWN) return version;
      }
    }
    return evidence.code().stream()
        .filter(load ->
            evidence
                .content(load)
                .filter(content ->
                    content.utf8().contains(file.baseName())
                        || (file.isStyle() && load.type().startsWith("text/css")))
                .isPresent())
        .map(load -> evidence.versionIn(load, file))
        .filter(version -> version != Evidence.Version.UNKNOWN)
        .findFirst()
        .orElse(Evidence.Version.UNKNOWN);
  }

  /** A rendering names the files of its segments. */
  private boolean isOfAnotherRoute(EditedFile file) {
    Matcher segment =
        Pattern.compile(".*/app/((?:.*/)?(?:page|layout|template)\\.\\w+)")
            .matcher(file.path().toString());
    if (!segment.matches()) return false;
    List<String> named =
        renderings()
            .flatMap(load -> evidence.content(load).stream())
            .flatMap(content ->
                Pattern.compile("pagePath\\\\?\":\\\\?\"/?([^\"\\\\]+)")
                    .matcher(content.utf8())
                    .results())
            .map(found -> found.group(1))
            .toList();
    return !named.isEmpty()
        && named.stream()
            .noneMatch(name ->
                segment.group(1).equals(name) || file.path().toString().endsWith("/app/" + name));
  }

  /**
   * Whether the server's build, which lies on disk, has the file among its components. A no does
   * not last, since Next empties a chunk before it writes it anew.
   */
  private boolean isServerModule(EditedFile file) {
    if (file.isStyle() || CLIENT.matcher(file.text()).find()) return false;
    if (onServer.contains(file.path())) return true;
    if (System.currentTimeMillis() - searched.getOrDefault(file.path(), 0L) < SEARCH_AGAIN_MILLIS)
      return false;
    boolean found =
        Stream.iterate(file.path().getParent(), Objects::nonNull, Path::getParent)
            .flatMap(folder ->
                Stream.of(folder.resolve(".next/dev/server"), folder.resolve(".next/server")))
            .filter(Files::isDirectory)
            .limit(1)
            .anyMatch(build -> mentions(build, file));
    if (found) onServer.add(file.path());
    searched.put(file.path(), System.currentTimeMillis());
    return found;
  }

  private static boolean mentions(Path build, EditedFile file) {
    Pattern module =
        Pattern.compile(
            Pattern.quote(file.tail())
                + " \\[app-rsc]|\\(rsc\\)/[^\"]{0,200}"
                + Pattern.quote(file.tail()));
    try (Stream<Path> all = Files.walk(build)) {
      for (Path chunk :
          all.filter(each ->
                  each.toString().endsWith(".js")
                      && !build
                          .relativize(each)
                          .toString()
                          .matches(".*(node_modules|vendor-chunks).*"))
              .toList()) {
        String code = Files.readString(chunk, ISO_8859_1);
        if (code.contains(file.tail()) && module.matcher(code).find()) return true;
      }
      return false;
    } catch (IOException | UncheckedIOException beingRewritten) {
      // Then only a rendering after the server's notice counts as proof.
      return true;
    }
  }
}
