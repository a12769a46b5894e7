package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.client.Spawn;
import dev.sidedesk.net.Network;
import dev.sidedesk.operation.Navigate;
import dev.sidedesk.operation.NewTab;
import dev.sidedesk.operation.ParsedStep;
import dev.sidedesk.page.state.AgentClipboard;
import dev.sidedesk.permission.Sandbox;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Internal;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.store.PrivateFiles;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Caller;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Opens page tabs, and holds what an owner's pages share. */
public final class Pages {
  /** A cookie jar and storage within a project. The owner's own has an empty name. */
  private record Session(Project project, String name) {}

  /** Starts the name of a session that is deleted with its last tab. */
  @Internal public static final String THROWAWAY = "sidedesk-replay-";

  private final PageEngine.Source webViews;
  private final PageEngine.Source chromiums;
  private final Sandbox sandbox;
  private final Pictures pictures;
  private final Map<Session, Network> networks = new ConcurrentHashMap<>();
  private final Map<Project, EngineMemory> memories = new ConcurrentHashMap<>();
  private final Map<Project, AgentClipboard> clipboards = new ConcurrentHashMap<>();

  public Pages(
      PageEngine.Source webViews, PageEngine.Source chromiums, Pictures pictures, Sandbox sandbox) {
    this.webViews = webViews;
    this.chromiums = chromiums;
    this.pictures = pictures;
    this.sandbox = sandbox;
  }

  Sandbox sandbox() {
    return sandbox;
  }

  Network network(Project project, String session) {
    // With a digest, since some file systems take two spellings for one name.
    Path folder =
        session.isEmpty()
            ? project.folder()
            : project
                .folder()
                .resolve("sessions")
                .resolve((session.startsWith(THROWAWAY) ? THROWAWAY : "") + Text.digest(session));
    return networks.computeIfAbsent(
        new Session(project, session), _ -> new Network(folder, sandbox, project::notice));
  }

  /** Whether an engine's folder is that of a {@link #THROWAWAY} session. */
  @Internal
  public static boolean isThrowaway(Path storage) {
    return storage.getParent() instanceof Path session
        && String.valueOf(session.getFileName()).startsWith(THROWAWAY);
  }

  void dropUnusedSessions(Project project) {
    Thread.startVirtualThread(() -> {
      // An engine writes its storage for a moment after its page has closed.
      Spawn.pause(3000);
      Set<String> used =
          project.tabs().stream()
              .filter(PageTab.class::isInstance)
              .map(tab -> ((PageTab) tab).session())
              .collect(Collectors.toSet());
      for (File folder :
          requireNonNullElse(
              project
                  .folder()
                  .resolve("sessions")
                  .toFile()
                  .listFiles((_, name) -> name.startsWith(THROWAWAY)),
              new File[0])) {
        // One that was just made may not have its tab yet.
        if (used.stream().anyMatch(name -> folder.getName().endsWith(Text.digest(name)))
            || System.currentTimeMillis() - folder.lastModified() < 2500) continue;
        networks.values().removeIf(network -> network.folder().equals(folder.toPath()));
        try {
          PrivateFiles.deleteTree(folder.toPath());
        } catch (IOException | UncheckedIOException stillInUse) {
          // The next replay's end tries again.
        }
      }
    });
  }

  EngineMemory memory(Project project) {
    return memories.computeIfAbsent(project, EngineMemory::new);
  }

  AgentClipboard clipboard(Project project) {
    return clipboards.computeIfAbsent(project, _ -> new AgentClipboard());
  }

  boolean hasChromium(Caller caller) {
    return chromiums.isInstalled(caller.env());
  }

  Pictures pictures() {
    return pictures;
  }

  PageEngine.Source engines(EngineKind kind) {
    return switch (kind) {
      case WEBVIEW -> webViews;
      case CHROMIUM -> chromiums;
    };
  }

  /** Drops what an owner with no tabs has in memory. */
  @Internal
  public void forget(Project project) {
    memories.remove(project);
    clipboards.remove(project);
    for (Session session : List.copyOf(networks.keySet()))
      if (session.project().equals(project) && networks.remove(session) instanceof Network network)
        network.flush();
  }

  /**
   * Opens a page from the released form of a call.
   *
   * @deprecated Submit the call to the desk.
   */
  @Deprecated
  public Tab open(String id, Project project, Action.Open open, Call call) {
    return open(id, project, NewTab.of(open), call);
  }

  /** Makes an empty tab. Its first step loads the address. */
  @Internal
  public Tab open(String id, Project project, NewTab open, Call call) {
    ParsedStep step = open.interaction().own();
    EngineSettings settings =
        (open.profileFrom() == null
                ? EngineSettings.initial(call.caller().env(), memory(project).projectEngine())
                : EngineSettings.named(EngineKind.CHROMIUM))
            .after(step);
    Optional<String> reason =
        step.find(Navigate.class)
            .map(navigate ->
                network(project, requireNonNullElse(open.session(), ""))
                    .resolve(navigate.url(), call.caller()))
            .flatMap(memory(project)::reason);
    if (settings.auto() && reason.isPresent() && hasChromium(call.caller())) {
      settings = settings.on(EngineKind.CHROMIUM);
      call.reply().say(id + " is on Chromium, since this site " + reason.get() + ".");
    }
    PageTab tab =
        new PageTab(
            id,
            project,
            this,
            open.session() == null ? Json.object() : Json.object().put("session", open.session()));
    if (open.profileFrom() == null) {
      tab.host().start(settings, call.caller().env());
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
  public Tab restore(String id, Project project, JsonNode saved) {
    return new PageTab(id, project, this, saved);
  }

  /** Writes out cookies and storage. */
  public void flush() {
    chromiums.flush();
    networks.values().forEach(Network::flush);
    webViews.flush();
  }
}
