package dev.sidedesk.page.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Signal;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Mock;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.net.Network;
import dev.sidedesk.page.net.Traffic;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.AgentClipboard;
import dev.sidedesk.page.state.PageLog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A hidden, empty document at an origin, which reaches that origin's storage with no request to any
 * server.
 */
final class ScratchPage implements PageEngine.Events, AutoCloseable {
  private static final String PATH = "/.sidedesk-storage";
  private final Signal changed = new Signal();
  private final Traffic traffic;
  private final Frames frames;
  private volatile String address = "";

  ScratchPage(PageEngine.Source source, Network network, Map<String, String> env) {
    Injected injected = Injected.fresh(new AtomicInteger(1));
    traffic = new Traffic(network, new PageLog(() -> {}, _ -> {}));
    traffic.mocks().confine();
    frames =
        new Frames(
            source.create(
                new PageEngine.Setup(
                    network.folder().resolve("storage"),
                    new Size(100, 100),
                    injected,
                    traffic,
                    this,
                    env,
                    null)),
            injected);
  }

  /** The frames of an empty document at the origin. */
  Frames at(String origin, Deadline deadline) {
    ArrayNode rules = Json.array();
    rules
        .addObject()
        .put("url", origin + PATH)
        .put("body", "<!doctype html><title>Storage</title>")
        .putObject("headers")
        .put("Content-Type", "text/html");
    rules.addObject().put("url", "*").put("fail", true);
    traffic.mocks().set(new Mock(rules).rules());
    frames.engine().load(origin + PATH);
    if (!changed.await(deadline, () -> address.equals(origin + PATH)))
      throw new Failure(
          ErrorCode.TIMEOUT, "The storage of " + origin + " did not open within " + deadline + ".");
    return frames;
  }

  @Override
  public void signal(String kind, JsonNode data) {
    if (!kind.equals("document")) return;
    address = data.path("url").asText();
    changed.fire();
  }

  @Override
  public void close() {
    frames.engine().close();
  }

  // The document is empty, so nothing else that it could do is of interest.
  @Override
  public void loading(String url) {}

  @Override
  public void loadEnded() {}

  @Override
  public void titled(String title) {}

  @Override
  public void console(String level, String text, String stack) {}

  @Override
  public @Nullable String dialog(String kind, String message, String suggestion) {
    return null;
  }

  @Override
  public List<Path> chooseFiles() {
    return List.of();
  }

  @Override
  public void popupAsked() {}

  @Override
  public boolean popup(PageEngine.Source maker) {
    return false;
  }

  @Override
  public AgentClipboard clipboard() {
    return new AgentClipboard();
  }

  @Override
  public void closeRequested() {}

  @Override
  public void crashed(String what) {}
}
