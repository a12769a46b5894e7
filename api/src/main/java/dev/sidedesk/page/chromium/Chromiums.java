package dev.sidedesk.page.chromium;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.client.Address;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SessionFolders;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.security.permission.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Makes Chromium engines. An owner has one browser, with a context for each session. Only a copied
 * profile, and a session that has a profile on disk, get another.
 */
public final class Chromiums implements PageEngine.Provider {
  private final Sandbox sandbox;
  private final Path copies;

  /** By the folder of its profile. */
  private final Map<Path, Browser> browsers = new ConcurrentHashMap<>();

  /** By the folder that its session's profile has, or would have. */
  private final Map<Path, BrowserContext> contexts = new ConcurrentHashMap<>();

  /** Striped locks by owner, so that one folder never gets two browsers. */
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
    Network network = setup.traffic().network();
    Path owners =
        Installed.usableFolder(
            SessionFolders.ownerOf(network.folder()).resolve("chromium"), program, env);
    Path own =
        setup.profile() == null
            ? Installed.usableFolder(network.folder().resolve("chromium"), program, env)
            : ProfileCopy.make(setup.profile(), Installed.usableFolder(copies, program, env));
    browsers.values().removeIf(Browser::hasEnded);
    contexts.values().removeIf(BrowserContext::hasEnded);
    BrowserContext context;
    synchronized (starts.get(Math.floorMod(owners.hashCode(), starts.size()))) {
      context = contexts.get(own);
      if (context == null || !context.reserve()) {
        if (context != null) context.awaitEnd();
        BrowserContext.Keeping keeping =
            setup.profile() != null
                ? BrowserContext.Keeping.COPY
                : SessionFolders.isThrowaway(network.folder())
                    ? BrowserContext.Keeping.THROWAWAY
                    : own.equals(owners) || Files.isDirectory(own.resolve("Default"))
                        ? BrowserContext.Keeping.PROFILE
                        : BrowserContext.Keeping.SAVED;
        Path folder =
            keeping == BrowserContext.Keeping.SAVED || keeping == BrowserContext.Keeping.THROWAWAY
                ? owners
                : own;
        context =
            BrowserContext.start(
                reserveBrowser(program, env, folder, setup), keeping, network, own);
        contexts.put(own, context);
      }
    }
    return context.open(setup);
  }

  private Browser reserveBrowser(
      Path program, Map<String, String> env, Path folder, PageEngine.Setup setup) {
    if (browsers.get(folder) instanceof Browser running) {
      if (running.reserve()) return running;
      running.awaitEnd();
    }
    // Read while the browser starts, and not when its first page waits for them.
    Thread.startVirtualThread(
        () -> Json.write(TextNode.valueOf(setup.injected().bundled("chromium"))));
    Browser browser =
        Browser.start(
            program,
            env,
            folder,
            setup.profile() != null,
            sandbox.ceiling().network(),
            setup.traffic().network());
    browsers.put(folder, browser);
    return browser;
  }

  /** Ends the browsers, which write their storage as they go. */
  @Override
  public void flush() {
    contexts.values().forEach(BrowserContext::syncCookies);
    browsers.values().forEach(Browser::closePages);
    try (ExecutorService savers = Executors.newVirtualThreadPerTaskExecutor()) {
      contexts.values().forEach(context -> savers.execute(context::saveAll));
    }
    browsers.values().forEach(Browser::end);
    browsers.values().forEach(Browser::awaitEnd);
  }

  @Override
  public boolean isInstalled(Map<String, String> env) {
    return Installed.find(sandbox.trusted(env)).isPresent();
  }
}
