package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Git;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.security.permission.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Serves a project's files from the root of unguessable host names, with no dot-files and nothing
 * outside the project.
 */
final class ProjectFiles {

  private static final Pattern HOST = Pattern.compile("p[0-9a-f]{24}\\.localhost");
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?i)^@charset \"|^\\s*<(?s:.*)(?<=<)meta\\s[^>]*charset\\s*=|^<meta\\s[^>]*charset\\s*=");
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("js", "text/javascript"),
          Map.entry("mjs", "text/javascript"),
          Map.entry("json", "application/json"),
          Map.entry("map", "application/json"),
          Map.entry("css", "text/css"),
          Map.entry("svg", "image/svg+xml"),
          Map.entry("webp", "image/webp"),
          Map.entry("avif", "image/avif"),
          Map.entry("wasm", "application/wasm"),
          Map.entry("md", "text/plain"),
          Map.entry("woff", "font/woff"),
          Map.entry("woff2", "font/woff2"),
          Map.entry("xhtml", "application/xhtml+xml"));

  /**
   * A served folder. A path that is not under {@code root} is tried from {@code near} upwards to
   * it, for a page's root-relative links.
   */
  private record Site(Path project, Path root, Path near) {}

  /** Scripts, styles, pictures, fonts and media. */
  private static final Pattern ASSET =
      Pattern.compile(
          "(?i).*\\.([cm]?js|wasm|css|([cm]?js|css)\\.map|png|jpe?g|gif|svg|webp|avif|ico|bmp|woff2?|[to]tf|eot|mp[34]|webm|og[agv]|wav|m4[av]|mov|flac|opus|vtt)");

  private final StateFile file;

  /** The files that were opened by their paths, and so are served whatever git says of them. */
  private final Set<String> opened = new ConcurrentSkipListSet<>();

  private final Map<String, Site> sites = new ConcurrentHashMap<>();

  private final Sandbox sandbox;

  ProjectFiles(Path path, Sandbox sandbox, Consumer<String> trouble) {
    this.sandbox = sandbox;
    file = new StateFile(path, StoredFormat.SITES, trouble);
    JsonNode saved = file.read();
    opened.addAll(Json.texts(saved.path("opened")));
    saved
        .path("sites")
        .properties()
        .forEach(entry -> {
          List<Path> paths = Json.texts(entry.getValue()).stream().map(Path::of).toList();
          sites.put(entry.getKey(), new Site(paths.get(0), paths.get(1), paths.get(2)));
        });
  }

  /** Whether a host name is of this kind, whichever owner's it is. */
  static boolean isProjectHost(String host) {
    return HOST.matcher(host).matches();
  }

  /** The address of a file or folder that exists. */
  synchronized HttpUrl addressOf(Path path, Path project) {
    sandbox.checkReadable(path);
    Path real = allowed(path, project);
    if (real == null)
      throw new Failure(
          ErrorCode.OUTSIDE_PROJECT,
          path
              + " is a dot-file or lies outside the project ("
              + project
              + "), so it is not served. Copy it into the project, or serve it over http.");
    Site site =
        Files.isDirectory(real)
            ? new Site(project, real, real)
            : new Site(project, project, requireNonNull(real.getParent()));
    String host =
        sites.keySet().stream()
            .filter(each -> site.equals(sites.get(each)))
            .findFirst()
            .orElseGet(() -> "p" + Text.token() + ".localhost");
    boolean isNewFile =
        !Files.isDirectory(real) && Git.ignores(real) && opened.add(real.toString());
    if (sites.put(host, site) == null || isNewFile) {
      ObjectNode content = Json.object().set("opened", Json.array(opened));
      sites.forEach((name, each) ->
          content
              .withObjectProperty("sites")
              .putArray(name)
              .add(each.project().toString())
              .add(each.root().toString())
              .add(each.near().toString()));
      file.save(content);
    }
    HttpUrl.Builder url = new HttpUrl.Builder().scheme("http").host(host);
    site.root().relativize(real).forEach(part -> url.addPathSegment(part.toString()));
    return url.build();
  }

  /** The text with each of these addresses as a path in the project. */
  String shown(String text) {
    String result = text;
    for (Map.Entry<String, Site> entry : sites.entrySet()) {
      String folder = entry.getValue().project().relativize(entry.getValue().root()).toString();
      result =
          result.replace("http://" + entry.getKey() + "/", folder.isEmpty() ? "" : folder + "/");
    }
    return result.isEmpty() && !text.isEmpty() ? "./" : result;
  }

  private @Nullable Path allowed(Path path, Path project) {
    try {
      Path real = path.toRealPath();
      if (!real.startsWith(project) || !sandbox.ceiling().shows(real) || sandbox.hides(real))
        return null;
      for (Path part : project.relativize(real)) {
        if (part.toString().startsWith(".")) return null;
      }
      return real;
    } catch (IOException absent) {
      return null;
    }
  }

  Loaded serve(String method, HttpUrl url) throws IOException {
    Site site = sites.get(url.host());
    if (site == null
        || url.pathSegments().stream()
            .anyMatch(part -> part.startsWith(".") || part.contains("/") || part.contains("\0")))
      return Loaded.text(404, "Not served.");
    String relative = String.join("/", url.pathSegments()).replaceFirst("^/+", "");
    Path found = allowed(site.root().resolve(relative), site.project());
    for (Path from = site.near();
        found == null && from != null && from.startsWith(site.root());
        from = from.getParent()) found = allowed(from.resolve(relative), site.project());
    if (found == null) return Loaded.text(404, "There is no such file in the project.");
    if (!method.equals("GET") && !method.equals("HEAD"))
      return Loaded.text(405, "Project files can only be read. Run a server for " + method + ".");
    if (Files.isDirectory(found)) {
      if (!url.encodedPath().endsWith("/"))
        return new Loaded(
            302,
            Headers.of("Location", url.newBuilder().addPathSegment("").toString()),
            InputStream.nullInputStream());
      Path index = allowed(found.resolve("index.html"), site.project());
      if (index == null) return listing(found);
      found = index;
    }
    if (!Files.isRegularFile(found)) return Loaded.text(404, "Not a file.");
    if (isPrivate(found, site))
      return Loaded.text(
          403,
          "Git ignores this file, so it is not served. Open it, or the build folder that holds it, by its path.");
    String name = found.getFileName().toString().toLowerCase(Locale.ROOT);
    String type =
        TYPES.getOrDefault(
            name.substring(name.lastIndexOf('.') + 1),
            requireNonNullElse(URLConnection.guessContentTypeFromName(name), "text/plain"));
    return new Loaded(
        200,
        Headers.of(
            "Content-Type",
            type.startsWith("text/") && !declaresEncoding(found) ? type + "; charset=utf-8" : type,
            "Cache-Control",
            "no-store"),
        Files.newInputStream(found));
  }

  /**
   * What git ignores may be a key, a database or a setting. A build folder that was opened is the
   * site itself.
   */
  private boolean isPrivate(Path file, Site site) {
    if (ASSET.matcher(file.getFileName().toString()).matches()
        || opened.contains(file.toString())
        || !Git.ignores(file)) return false;
    for (Path folder = site.near();
        folder != null && !folder.equals(site.project());
        folder = folder.getParent())
      if (file.startsWith(folder)) return !Git.ignores(folder.resolve("file"));
    return true;
  }

  /** A charset in the header would beat the file's own. */
  private static boolean declaresEncoding(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return DECLARATION.matcher(new String(in.readNBytes(1024), ISO_8859_1)).find();
    }
  }

  private static Loaded listing(Path folder) throws IOException {
    StringBuilder html = new StringBuilder("<!doctype html><title>Folder</title><ul>");
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        String name = entry.getFileName().toString();
        if (!name.startsWith("."))
          html.append("<li><a href=\"")
              .append(URLEncoder.encode(name, UTF_8).replace("+", "%20"))
              .append("\">")
              .append(name.replace("&", "&amp;").replace("<", "&lt;"))
              .append("</a>");
      }
    }
    return new Loaded(
        200,
        Headers.of("Content-Type", "text/html; charset=utf-8"),
        new ByteArrayInputStream(html.toString().getBytes(UTF_8)));
  }
}
