package dev.sidedesk.page.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.page.net.Exchange;
import java.util.List;
import java.util.regex.Pattern;

/** webpack's dev server builds a whole bundle, and names each build by a hash. */
record Webpack(Evidence evidence) implements DevServer {
  private static final String OUTCOMES = "ok|still-ok|warnings|errors";

  @Override
  public Verdict judge(EditedFile file) {
    if (!(evidence.last("invalid|" + OUTCOMES).orElse(null) instanceof Evidence.Event outcome)
        || outcome.is("invalid")) return new Verdict.Pending("webpack is still compiling");
    boolean rebuilt = !evidence.events("invalid", file.changed()).isEmpty();
    if (outcome.is("errors")) {
      JsonNode error = outcome.json().path("data").path(0);
      Verdict broken =
          new Verdict.Broken(
              DevServer.plain(
                  error.isTextual()
                      ? error.asText()
                      : error.path("moduleName").asText("")
                          + ":"
                          + error.path("loc").asText("")
                          + "\n"
                          + error.path("message").asText()));
      return rebuilt ? broken : evidence.unlessNews(file, broken);
    }
    if (!isApplied(outcome))
      return evidence.loads().stream().anyMatch(Exchange::isAwaited)
          ? new Verdict.Pending("its hot update has not finished")
          : evidence.unlessNews(file, new Verdict.Stale("the page did not take webpack's update"));
    Pattern module =
        Pattern.compile(
            "("
                + Pattern.quote(file.tail())
                + "|\\./"
                + Pattern.quote(file.baseName())
                + ")(\\?[^\\s\"]*)?( \\*+!|\":)");
    boolean bundled =
        evidence.code().stream()
            .anyMatch(load -> module.matcher(evidence.textOrServed(load)).find());
    if (!bundled)
      return rebuilt && file.isStyle() && file.baseName().startsWith("_")
          ? new Verdict.Live()
          : evidence.unlessNews(file, new PlainFiles(evidence).judge(file));
    if (rebuilt
        || evidence.code().stream()
                .map(load -> evidence.versionIn(load, file))
                .filter(version -> version != Evidence.Version.UNKNOWN)
                .findFirst()
                .orElse(null)
            == Evidence.Version.CURRENT) return new Verdict.Live();
    if (hasNewHash(file)) return evidence.unlessNews(file, new Verdict.Live());
    return evidence.unlessNews(
        file,
        evidence.documentTime() > file.changed()
            ? new Verdict.Unknown()
            : new Verdict.Stale("webpack did not notice the change"));
  }

  /** A page that is loading has no socket, so it learns of a build only by the next greeting. */
  private boolean hasNewHash(EditedFile file) {
    List<Evidence.Event> hashes = evidence.events("hash", 0);
    return hashes.reversed().stream()
        .filter(hash -> hash.time() < file.changed())
        .findFirst()
        .filter(before -> !before.json().path("data").equals(hashes.getLast().json().path("data")))
        .isPresent();
  }

  /**
   * Whether the page has the last build: it was loaded with it, or has run an update that ends in
   * its hash.
   */
  private boolean isApplied(Evidence.Event outcome) {
    List<Evidence.Event> hashes = evidence.events("hash", evidence.documentTime());
    if (hashes.isEmpty()) return false;
    String hash = hashes.getLast().json().path("data").asText();
    if (evidence.after(outcome).stream()
        .anyMatch(event ->
            event.text().matches("(?s)\\[HMR] (Cannot|Update failed).*")
                || event.text().contains("Reloading"))) return false;
    // The server greets a page with its last build, which may be newer than the page's own.
    return evidence.code().stream()
        .anyMatch(load ->
            evidence
                .content(load)
                .map(content -> content.utf8().contains(hash))
                .orElse(hashes.size() == 1));
  }
}
