package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.call.OpenRequest;
import dev.sidedesk.call.operation.Navigate;
import dev.sidedesk.call.operation.Step;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.page.engine.EngineKind;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.SessionFolders;
import dev.sidedesk.page.host.EngineSettings;
import dev.sidedesk.page.host.ProjectEngine;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.state.AgentClipboard;
import dev.sidedesk.page.storage.StorageCarrier;
import dev.sidedesk.security.permission.Sandbox;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.tab.TabOwner;
import dev.sidedesk.terminal.probe.Probes;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Opens page tabs, and holds what an owner's pages share. */
public final class Pages {
  /** A cookie jar and storage within a project. The owner's own has an empty name. */
  private record Session(TabOwner owner, String name) {}

  private final PageEngine.Provider webViews;
  private final PageEngine.Provider chromiums;
  private final Sandbox sandbox;
  private final Pictures pictures;
  private final Probes probes;
  private final Map<TabOwner, ProjectPages> projects = new ConcurrentHashMap<>();
  private final Map<Session, Network> networks = new ConcurrentHashMap<>();
  private final Map<Network, StorageCarrier> carriers = new ConcurrentHashMap<>();
  private final Map<TabOwner, ProjectEngine> projectEngines = new ConcurrentHashMap<>();
  private final Map<TabOwner, AgentClipboard> clipboards = new ConcurrentHashMap<>();

  public Pages(
      PageEngine.Provider webViews,
      PageEngine.Provider chromiums,
      Pictures pictures,
      Sandbox sandbox,
      Probes probes) {
    this.probes = probes;
    this.webViews = webViews;
    this.chromiums = chromiums;
    this.pictures = pictures;
    this.sandbox = sandbox;
  }

  Sandbox sandbox() {
    return sandbox;
  }

  Network network(TabOwner owner, String session) {
    Path folder = SessionFolders.of(owner.folder(), session);
    return networks.computeIfAbsent(
        new Session(owner, session), _ -> new Network(folder, sandbox, owner::notice));
  }

  void dropUnusedSessions(TabOwner owner) {
    Thread.startVirtualThread(() -> {
      // An engine writes its storage for a moment after its page has closed.
      Spawn.pause(3000);
      Set<String> used =
          owner.tabs().stream()
              .filter(PageTab.class::isInstance)
              .map(tab -> ((PageTab) tab).session())
              .collect(Collectors.toSet());
      for (File folder :
          requireNonNullElse(
              SessionFolders.all(owner.folder())
                  .toFile()
                  .listFiles((_, name) -> name.startsWith(SessionFolders.THROWAWAY)),
              new File[0])) {
        // One that was just made may not have its tab yet.
        if (used.stream().anyMatch(name -> folder.getName().endsWith(Text.digest(name)))
            || System.currentTimeMillis() - folder.lastModified() < 2500) continue;
        networks.values().removeIf(network -> network.folder().equals(folder.toPath()));
        carriers.keySet().retainAll(networks.values());
        try {
          PrivateFiles.deleteTree(folder.toPath());
        } catch (IOException | UncheckedIOException stillInUse) {
          // The next replay's end tries again.
        }
      }
    });
  }

  ProjectEngine projectEngine(TabOwner owner) {
    return projectEngines.computeIfAbsent(owner, ProjectEngine::new);
  }

  StorageCarrier carrier(TabOwner owner, Network network) {
    return carriers.computeIfAbsent(
        network, _ -> new StorageCarrier(network, this::engines, projectEngine(owner)::wasMoved));
  }

  AgentClipboard clipboard(TabOwner owner) {
    return clipboards.computeIfAbsent(owner, _ -> new AgentClipboard());
  }

  Pictures pictures() {
    return pictures;
  }

  public ProjectPages project(TabOwner owner) {
    return projects.computeIfAbsent(owner, _ -> new ProjectPages(owner, this, probes.of(owner)));
  }

  /** A tab that is in no list, with no engine yet. */
  PageTab hidden(TabOwner owner, String session) {
    PageTab tab = new PageTab(PageTab.HIDDEN, owner, this, Json.object().put("session", session));
    tab.traffic().mocks().confine();
    return tab;
  }

  PageEngine.Provider engines(EngineKind kind) {
    return switch (kind) {
      case WEBVIEW -> webViews;
      case CHROMIUM -> chromiums;
    };
  }

  /** Drops what an owner with no tabs has in memory. */
  public void forget(TabOwner owner) {
    projectEngines.remove(owner);
    probes.forget(owner);
    projects.remove(owner);
    clipboards.remove(owner);
    for (Session session : List.copyOf(networks.keySet()))
      if (session.owner().equals(owner) && networks.remove(session) instanceof Network network)
        network.flush();
    carriers.keySet().retainAll(networks.values());
  }

  /** Makes an empty tab. Its first step loads the address. */
  public Tab open(String id, TabOwner owner, OpenRequest open, Call call) {
    Step step = open.interaction().own();
    EngineSettings settings =
        (open.profileFrom() == null
                ? EngineSettings.initial(call.caller().env(), projectEngine(owner).get())
                : EngineSettings.named(EngineKind.CHROMIUM))
            .after(step);
    String address =
        step.find(Navigate.class)
            .map(navigate ->
                network(owner, requireNonNullElse(open.session(), ""))
                    .resolve(navigate.url(), call.caller()))
            .orElse("about:blank");
    PageTab tab =
        new PageTab(
            id,
            owner,
            this,
            open.session() == null ? Json.object() : Json.object().put("session", open.session()));
    if (open.profileFrom() == null) {
      tab.host().startFor(address, settings, call);
      return tab;
    }
    // It gets its engine once the person has approved.
    Path profile = call.caller().resolve(open.profileFrom());
    sandbox.checkReadable(profile);
    if (!Files.isDirectory(profile))
      throw new Failure(
          ErrorCode.NO_FOLDER,
          "There is no folder " + profile + ". chrome://version shows a profile's path.");
    return tab;
  }

  /**
   * Brings back a tab with no engine. It loads when someone uses it, so a page that froze the desk
   * cannot do so in a loop.
   */
  public Tab restore(String id, TabOwner owner, JsonNode saved) {
    return new PageTab(id, owner, this, saved);
  }

  /** Writes out cookies and storage. */
  public void flush() {
    chromiums.flush();
    networks.values().forEach(Network::flush);
    webViews.flush();
  }
}
