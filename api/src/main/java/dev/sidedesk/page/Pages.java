package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.net.Network;
import dev.sidedesk.protocol.Action;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.store.Home;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Project;
import dev.sidedesk.tab.Tab;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Opens page tabs, and holds what an owner's pages share. */
public final class Pages {
  private final PageEngine.Source engines;
  private final Pictures pictures;
  private final Map<Project, Network> networks = new ConcurrentHashMap<>();

  public Pages(PageEngine.Source engines, Home home) {
    this.engines = engines;
    this.pictures = new Pictures(home.screenshots());
  }

  Network network(Project project) {
    return networks.computeIfAbsent(project, _ -> new Network(project.folder(), project::notice));
  }

  Pictures pictures() {
    return pictures;
  }

  PageEngine.Source engines() {
    return engines;
  }

  /** Makes an empty tab. Its first step loads the address. */
  public Tab open(String id, Project project, Action.Open open, Call call) {
    PageTab.checkEngine(open.step());
    if (open.step().url() instanceof String url) network(project).resolve(url, call.caller());
    PageTab tab = new PageTab(id, project, this, Json.object());
    tab.start(engines);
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
    networks.values().forEach(Network::flush);
    engines.flush();
  }
}
