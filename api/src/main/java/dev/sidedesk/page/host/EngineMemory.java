package dev.sidedesk.page.host;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.tab.TabOwner;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import okhttp3.HttpUrl;

/** The origins that an owner's tabs start on Chromium for, each with the reason. */
public final class EngineMemory {
  private static final int FORMAT = 1;
  private static final int KEPT = 500;

  private final StateFile file;
  private String projectEngine;
  private final SequencedMap<String, String> reasons = new LinkedHashMap<>();

  public EngineMemory(TabOwner owner) {
    file = new StateFile(owner.folder().resolve("engines.json"), FORMAT, owner::notice);
    JsonNode saved = file.read();
    reasons.putAll(Json.textMap(saved.path("origins")));
    projectEngine = saved.path("engine").asText();
  }

  public synchronized String projectEngine() {
    return projectEngine;
  }

  public synchronized void setProjectEngine(String engine) {
    projectEngine = engine;
    save();
  }

  private static String originOf(String address) {
    return HttpUrl.parse(address) instanceof HttpUrl url
        ? url.scheme() + "://" + url.host() + ":" + url.port()
        : "";
  }

  /** Why, in words that follow "it". */
  public synchronized Optional<String> reason(String address) {
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(reasons.get(originOf(address)));
  }

  public synchronized void remember(String address, String reason) {
    if (originOf(address).isEmpty() || reasons.putIfAbsent(originOf(address), reason) != null)
      return;
    if (reasons.size() > KEPT) reasons.pollFirstEntry();
    save();
  }

  public synchronized void forget(String address) {
    if (reasons.remove(originOf(address)) != null) save();
  }

  private void save() {
    file.save(Json.object().put("engine", projectEngine).set("origins", Json.of(reasons)));
  }
}
