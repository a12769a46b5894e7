package dev.sidedesk.page.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Caller;
import dev.sidedesk.security.permission.Sandbox;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** One owner's way to the web and to its project's files. */
public final class Network {
  private static final Pattern HOST_AND_PORT =
      Pattern.compile("([\\w.-]+|\\[[\\da-fA-F:]+])(:\\d{1,5})?([/?#].*)?");
  private static final Pattern FILE_NAME =
      Pattern.compile("(?i).*\\.(html?|svg|md|txt|json|js|css|png|jpe?g|pdf|xml)");

  private final Path folder;
  private final Cookies cookies;
  private final ProjectFiles files;

  private final Sandbox sandbox;
  private final Map<String, SignIn> signIns = new ConcurrentHashMap<>();
  private final Set<String> storageToClear = ConcurrentHashMap.newKeySet();
  private final SequencedSet<String> scripts = new LinkedHashSet<>();

  /** A name and a password that came in an address. */
  public record SignIn(String name, String password) {}

  private final Consumer<String> trouble;

  public Network(Path folder, Sandbox sandbox, Consumer<String> trouble) {
    this.sandbox = sandbox;
    this.trouble = trouble;
    this.folder = folder;
    cookies = new Cookies(folder.resolve("cookies.json"), trouble);
    files = new ProjectFiles(folder.resolve("sites.json"), sandbox, trouble);
  }

  /**
   * Throws unless the ceiling lets pages reach this address. Every hop of a redirect comes here.
   */
  public void permit(HttpUrl url) throws IOException {
    if (!permits(url))
      throw new IOException(sandbox.ceiling().network().refusal(url.host(), url.port()));
  }

  public boolean permits(HttpUrl url) {
    return isProject(url) || sandbox.ceiling().network().allows(url.host(), url.port());
  }

  /** Whether an address is one of a project's files, whichever owner's. */
  public static boolean isProject(@Nullable HttpUrl url) {
    return url != null && ProjectFiles.isProjectHost(url.host());
  }

  /** Answers a request for one of the project's files. */
  public Loaded serve(String method, HttpUrl url) throws IOException {
    return files.serve(method, url);
  }

  /** Adds a sentence to the owner's next report, for trouble that belongs to no one tab. */
  public void notice(String sentence) {
    trouble.accept(sentence);
  }

  /**
   * Keeps an address's name and password for its origin alone, and returns the address without
   * them.
   */
  public String takeSignIn(String address) {
    if (!(HttpUrl.parse(address) instanceof HttpUrl url)
        || (url.username() + url.password()).isEmpty()) return address;
    signIns.put(Origins.of(url), new SignIn(url.username(), url.password()));
    return url.newBuilder().username("").password("").toString();
  }

  public Optional<SignIn> signIn(HttpUrl url) {
    return signIns.isEmpty() ? Optional.empty() : Optional.ofNullable(signIns.get(Origins.of(url)));
  }

  synchronized void noteScript(String address) {
    scripts.addLast(address);
    if (scripts.size() > 10_000) scripts.removeFirst();
  }

  /** Whether a page loaded this address as a script, so that fetching it again does no harm. */
  public synchronized boolean isScript(String address) {
    return scripts.contains(address);
  }

  public Cookies cookies() {
    return cookies;
  }

  /** The folder of its cookies, and of its engines' storage. */
  public Path folder() {
    return folder;
  }

  Path downloads() {
    return folder.resolve("downloads");
  }

  public void flush() {
    cookies.flush();
  }

  /** The text with the addresses of project files as paths. */
  public String shown(String text) {
    return files.shown(text);
  }

  /** The address that a caller means by an address, a host and port, or a file or folder. */
  public String resolve(String given, Caller caller) {
    String text = given.strip();
    if (text.equals("about:blank")) return text;
    boolean file = text.startsWith("file://");
    Matcher host = HOST_AND_PORT.matcher(text);
    if (!file && text.matches("(?s)[a-zA-Z][\\w+-]*:.*") && !host.matches())
      return web(text, given);
    String whole =
        file
            ? URLDecoder.decode(
                text.substring(7).replace("+", "%2B").replaceAll("%(?![\\da-fA-F]{2})", "%25"),
                UTF_8)
            : text;
    for (String name : List.of(whole, whole.replaceFirst("(?s)[?#].*", ""))) {
      for (Path path : List.of(caller.resolve(name), caller.root().resolve(name))) {
        if (!name.isEmpty() && Files.exists(path))
          return files.addressOf(path, caller.root()) + whole.substring(name.length());
      }
    }
    if (host.matches()
        && !text.startsWith(".")
        && (host.group(2) != null
            || host.group(1).equals("localhost")
            || (host.group(1).contains(".") && !FILE_NAME.matcher(host.group(1)).matches()))) {
      boolean local =
          host.group(2) != null
              || Loopback.isHost(host.group(1))
              || host.group(1).matches("[\\d.]+");
      return web((local ? "http://" : "https://") + text, given);
    }
    throw new Failure(
        ErrorCode.NO_FILE,
        "There is no file or folder "
            + caller.resolve(whole)
            + ". For a site, give its address, such as localhost:3000.");
  }

  private String web(String address, String given) {
    HttpUrl url = HttpUrl.parse(address);
    if (url == null)
      throw new Failure(
          ErrorCode.BAD_URL,
          Text.quote(given, 100) + " is not an http or https address, or a project file.");
    if (!isProject(url)) sandbox.ceiling().checkHost(url.host(), url.port());
    return url.toString();
  }

  /** Sends one request, following no redirect. With no access it carries and keeps no cookies. */
  Loaded send(
      String method,
      HttpUrl url,
      Map<String, String> headers,
      byte @Nullable [] body,
      Cookies.@Nullable Access access,
      Consumer<Runnable> onCancel)
      throws IOException {
    if (ProjectFiles.isProjectHost(url.host())) return files.serve(method, url);
    permit(url);
    boolean bodiless = method.equals("GET") || method.equals("HEAD");
    RequestBody content =
        bodiless || (body == null && !Set.of("POST", "PUT", "PATCH").contains(method))
            ? null
            : RequestBody.create(requireNonNullElse(body, new byte[0]));
    okhttp3.Call call =
        Transport.clientFor(url)
            .newCall(
                request(url, headers, access)
                    .removeHeader("Accept-Encoding")
                    .method(method, content)
                    .build());
    onCancel.accept(call::cancel);
    Response response = call.execute();
    keepCookies(response, access);
    return new Loaded(
        response.code(),
        response.headers().newBuilder().removeAll("Set-Cookie").build(),
        response.body().byteStream());
  }

  /** Applies an answer's Set-Cookie and Clear-Site-Data headers. */
  void keepCookies(Response response, Cookies.@Nullable Access access) {
    if (access == null) return;
    HttpUrl url = response.request().url();
    response.headers("Set-Cookie").forEach(cookie -> cookies.set(url, cookie, access));
    if (!Origins.isTrustworthy(url)) return;
    List<String> cleared =
        response.headers("Clear-Site-Data").stream()
            .flatMap(value -> Stream.of(value.split(",", -1)))
            .map(String::strip)
            .toList();
    if (cleared.contains("\"cookies\"") || cleared.contains("\"*\""))
      cookies.clearSite(url, access);
    if (cleared.contains("\"storage\"") || cleared.contains("\"*\""))
      storageToClear.add(Origins.of(url));
  }

  /**
   * Whether a server has asked that an origin's storage be emptied, once. Only a document of that
   * origin can do so.
   */
  public boolean takeStorageToClear(String origin) {
    return storageToClear.remove(origin);
  }

  Request.Builder request(
      HttpUrl url, Map<String, String> headers, Cookies.@Nullable Access access) {
    Headers.Builder sent = new Headers.Builder();
    headers.forEach((name, value) -> {
      // Whoever knows a project's host name can read its files, so no other site learns it.
      boolean reveals =
          HttpUrl.parse(value) instanceof HttpUrl from && ProjectFiles.isProjectHost(from.host());
      if (!reveals) sent.addUnsafeNonAscii(name, value);
      else if (name.equalsIgnoreCase("Origin")) sent.add(name, "null");
    });
    if (sent.get("Authorization") == null && access != null)
      signIn(url)
          .ifPresent(given ->
              sent.add("Authorization", Credentials.basic(given.name(), given.password(), UTF_8)));
    if (sent.get("Accept-Language") == null) sent.add("Accept-Language", "en-US,en;q=0.9");
    String cookie = access == null ? "" : cookies.header(url, access);
    if (!cookie.isEmpty()) sent.addUnsafeNonAscii("Cookie", cookie);
    return new Request.Builder().url(url).headers(sent.build());
  }

  /** A script or a source map, fetched unlogged; empty if it cannot be had in three seconds. */
  public String text(String address) {
    HttpUrl url = HttpUrl.parse(address);
    if (url == null) return "";
    try (Loaded loaded =
        send(
            "GET",
            url,
            Map.of("Accept", "*/*"),
            null,
            Requester.DESK.cookies(url, "GET"),
            CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS)::execute)) {
      return loaded.status() == 200 ? new String(loaded.body().readNBytes(48 << 20), UTF_8) : "";
    } catch (IOException e) {
      return "";
    }
  }
}
