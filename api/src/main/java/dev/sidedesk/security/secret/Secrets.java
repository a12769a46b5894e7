package dev.sidedesk.security.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Loopback;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.store.Home;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The secrets and the OpenRouter key, each a file that only the user can read. One of the {@code
 * unsaved} serves where no file has its name.
 */
public record Secrets(Path folder, Map<String, Secret> unsaved) {

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{\\{\\s*secret:\\s*([^{}]*?)\\s*}}");

  /** {@code site} is the only host that it may be typed on, or empty for anywhere. */
  public record Secret(String name, String value, String site) {
    public String placeholder() {
      return "{{secret:" + name + "}}";
    }

    @Override
    public String toString() {
      return placeholder();
    }
  }

  public static Secrets of(Map<String, String> env) {
    return new Secrets(Home.config(env), Map.of());
  }

  public Secrets or(Map<String, Secret> others) {
    return new Secrets(folder, others);
  }

  private Optional<Secret> named(String name) {
    return read(file(name), name).or(() -> Optional.ofNullable(unsaved.get(name)));
  }

  private Path file(String name) {
    if (!NAME.matcher(name).matches())
      throw Failure.malformed(
          "A secret's name has up to 64 letters, digits, dots, dashes and underscores, not "
              + Text.quote(name, 40)
              + ".");
    return folder.resolve("secrets").resolve(name + ".json");
  }

  public void save(String name, String value, String site) throws IOException {
    String host =
        site.toLowerCase(Locale.ROOT).replaceFirst("^https?://", "").replaceFirst("/$", "");
    if (!host.matches("([\\w.-]+(:\\d+)?)?"))
      throw Failure.malformed("--site takes a host, such as example.com or localhost:3000.");
    write(file(name), value, host);
  }

  public void saveKey(String key) throws IOException {
    write(folder.resolve("key.json"), key.strip(), "");
  }

  private static void write(Path file, String value, String site) throws IOException {
    if (value.isEmpty() || value.length() > 16_384)
      throw Failure.malformed(
          "Nothing was saved: the value must have from 1 to 16,384 characters.");
    PrivateFiles.write(
        file,
        Json.write(
                Json.object()
                    .put("version", StoredFormat.SECRET.version())
                    .put("value", value)
                    .put("site", site))
            .getBytes(UTF_8),
        true);
  }

  public boolean forget(String name) throws IOException {
    return Files.deleteIfExists(file(name));
  }

  public Optional<String> key() {
    return read(folder.resolve("key.json"), "key").map(Secret::value);
  }

  /** The secrets that can be read. */
  public List<Secret> all() {
    return names()
        .flatMap(name -> read(folder.resolve("secrets").resolve(name + ".json"), name).stream())
        .toList();
  }

  /** The names of secrets whose files are damaged, unreadable or of another version. */
  public List<String> unreadable() {
    Set<String> readable = all().stream().map(Secret::name).collect(Collectors.toSet());
    return names().filter(name -> !readable.contains(name)).toList();
  }

  private Stream<String> names() {
    return Stream.of(requireNonNullElse(folder.resolve("secrets").toFile().list(), new String[0]))
        .filter(name -> name.endsWith(".json"))
        .sorted()
        .map(name -> name.substring(0, name.length() - 5));
  }

  private static Optional<Secret> read(Path file, String name) {
    return !Files.exists(file)
        ? Optional.empty()
        : new StateFile(file, StoredFormat.SECRET, _ -> {})
            .peek()
            .map(json -> new Secret(name, json.path("value").asText(), json.path("site").asText()));
  }

  /** A sentence for each file of a secret or of the key that is there but cannot be used. */
  public List<String> problems() {
    Path key = folder.resolve("key.json");
    return Stream.concat(
            unreadable().stream().map(name -> folder.resolve("secrets").resolve(name + ".json")),
            Stream.of(key).filter(file -> Files.exists(file) && key().isEmpty()))
        .map(file ->
            file
                + " is damaged or cannot be read, so it is not used. The person can save it again.")
        .toList();
  }

  /**
   * Fills in a text's placeholders, for typing on {@code host} (with its port), or for null in a
   * terminal.
   */
  public String reveal(String text, @Nullable String host) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(found -> {
          Secret secret =
              named(found.group(1))
                  .orElseThrow(() ->
                      new Failure(
                          ErrorCode.NO_SECRET,
                          "There is no readable secret "
                              + found.group(1)
                              + ", so nothing was typed. The person can save one with `sidedesk secret "
                              + found.group(1)
                              + "`."));
          if (!secret.site().isEmpty()
              && (host == null
                  || !(secret.site().equals(host)
                      || secret.site().equals(host.replaceFirst(":\\d+$", ""))))) {
            throw new Failure(
                ErrorCode.WRONG_SITE,
                secret + " may be typed only on " + secret.site() + ", so nothing was typed.");
          }
          return Matcher.quoteReplacement(secret.value());
        });
  }

  /**
   * Lets a flow, which is untrusted, type a secret only on loopback or on the secret's own site.
   * With mocks it could forge that site's page, so then only on loopback.
   */
  public void checkForFlow(String text, @Nullable String host, boolean mocked) {
    if (host != null && Loopback.isHost(host.replaceFirst("(?<!:):\\d+$", ""))) return;
    PLACEHOLDER
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .filter(name -> mocked || named(name).filter(secret -> !secret.site().isEmpty()).isEmpty())
        .findFirst()
        .ifPresent(name -> {
          throw new Failure(
              ErrorCode.WRONG_SITE,
              mocked
                  ? "A flow with mocks types a secret only on loopback, so nothing was typed."
                  : "A flow types a secret only on loopback or on that secret's own site, so nothing was typed. The person can name that with `sidedesk secret "
                      + name
                      + " --site HOST`.");
        });
  }
}
