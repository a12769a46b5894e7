package dev.sidedesk.page.edit;

import dev.sidedesk.page.net.Exchange;
import dev.sidedesk.page.net.Network;
import java.util.List;
import okhttp3.HttpUrl;

/**
 * Files that are served as they are, or bundled by a watcher, with nothing that updates the page.
 */
record PlainFiles(Evidence evidence) implements DevServer {
  @Override
  public Verdict judge(EditedFile file) {
    List<Exchange> named =
        evidence.loads().stream()
            .filter(load ->
                (evidence.pathOf(load) + (evidence.pathOf(load).endsWith("/") ? "index.html" : ""))
                        .endsWith("/" + file.baseName())
                    || (load.type().contains("html") && file.baseName().matches(".*\\.html?")))
            .toList();
    if (evidence.loads().stream()
        .anyMatch(load ->
            load.isAwaited()
                && (named.contains(load) || load.url().matches(".*\\.(m?js|css)(\\?.*)?"))))
      return new Verdict.Pending("the page is still loading it");
    if (named.stream().anyMatch(load -> evidence.versionIn(load, file) == Evidence.Version.CURRENT))
      return new Verdict.Live();
    boolean reloaded = evidence.documentTime() > file.changed();
    for (Exchange bundle : evidence.code()) {
      Evidence.Version version = evidence.versionIn(bundle, file);
      if (version == Evidence.Version.CURRENT) return new Verdict.Live();
      if (version == Evidence.Version.OLDER)
        return evidence.isOutdated(bundle)
            ? new Verdict.Stale("its bundle keeps changing")
            : new Verdict.Pending("its bundle was not built again. Run the build");
    }
    if (!reloaded) return new Verdict.Stale("the page has not loaded it again");
    // A server may fill a template in, or add a script of its own to a page.
    if (!file.isForBrowsers()) return new Verdict.Unknown();
    List<Exchange> own = evidence.loadsOf(file, "");
    if (own.stream()
        .anyMatch(load -> load.isMocked() || load.status() >= 400 || load.status() == 0))
      return new Verdict.Stale(own.getLast().line());
    if (own.stream().anyMatch(load -> evidence.content(load).isPresent()))
      return new Verdict.Stale(
          "the server gives other content at " + own.getLast().url() + ", perhaps a built copy");
    // A bundle with no source map may hold anything.
    boolean mayBeBundled =
        !named.isEmpty()
            || evidence.code().stream()
                .anyMatch(load ->
                    !Network.isProject(HttpUrl.parse(load.url()))
                        && !load.url().contains("/_next/")
                        && !evidence.isAccountedFor(load));
    return mayBeBundled ? new Verdict.Unknown() : Verdict.UNUSED;
  }
}
