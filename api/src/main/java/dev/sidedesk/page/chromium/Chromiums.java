package dev.sidedesk.page.chromium;

import dev.sidedesk.client.Address;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.security.permission.Sandbox;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Makes Chromium engines: one browser for each owner, and one for each copied profile. */
public final class Chromiums implements PageEngine.Provider {
  private final Sandbox sandbox;
  private final Path copies;
  private final Map<Path, Browser> browsers = new ConcurrentHashMap<>();

  /** Striped locks, so that one folder never gets two browsers. */
  private final List<Object> starts = Stream.generate(Object::new).limit(32).toList();

  public Chromiums(Sandbox sandbox, Address address) {
    this.sandbox = sandbox;
    copies = address.folder().resolve("profiles");
    ProfileCopy.discard(copies);
  }

  @Override
  public PageEngine create(PageEngine.Setup setup) {
    Map<String, String> env = sandbox.trusted(setup.env());
    Path program = Installed.require(env);
    Path folder =
        setup.profile() == null
            ? Installed.usableFolder(setup.storage().resolveSibling("chromium"), program, env)
            : ProfileCopy.make(setup.profile(), Installed.usableFolder(copies, program, env));
    browsers.values().removeIf(Browser::hasEnded);
    Browser browser;
    synchronized (starts.get(Math.floorMod(folder.hashCode(), starts.size()))) {
      browser = browsers.get(folder);
      if (browser == null || !browser.reserve()) {
        if (browser != null) browser.awaitEnd();
        browser =
            Browser.start(
                program,
                env,
                folder,
                setup.profile() != null,
                sandbox.ceiling().network(),
                setup.traffic().network());
        browsers.put(folder, browser);
      }
    }
    return browser.open(setup);
  }

  /** Ends the browsers, which write their storage as they go. */
  @Override
  public void flush() {
    browsers.values().forEach(Browser::quit);
    browsers.values().forEach(Browser::awaitEnd);
  }

  @Override
  public boolean isInstalled(Map<String, String> env) {
    return Installed.find(sandbox.trusted(env)).isPresent();
  }
}
