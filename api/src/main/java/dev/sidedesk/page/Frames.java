package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls the injected scripts in a tab's frames, and counts the refs that they give out. */
final class Frames {
  private final PageEngine engine;
  private final Injected injected;
  private final AtomicInteger nextRef;

  /** A frame's answer. */
  record Said(String frame, JsonNode value) {}

  Frames(PageEngine engine, Injected injected, AtomicInteger nextRef) {
    this.engine = engine;
    this.injected = injected;
    this.nextRef = nextRef;
  }

  PageEngine engine() {
    return engine;
  }

  int nextRef() {
    return nextRef.get();
  }

  String top() {
    return engine.frames().getFirst().id();
  }

  /**
   * Runs an operation, throwing its refusal. The answer is missing where the frame is gone or
   * cannot be read.
   */
  JsonNode call(String frame, String operation, ObjectNode arguments) {
    return call(expression -> engine.evaluate(frame, expression), operation, arguments);
  }

  /** Runs a script in the top frame, and at once an operation. */
  JsonNode afterScript(String source, String operation) {
    return call(expression -> engine.script(source, expression), operation, Json.object());
  }

  private JsonNode call(
      Function<String, @Nullable String> evaluate, String operation, ObjectNode arguments) {
    JsonNode answer =
        engine.atomically(() -> {
          String text =
              evaluate.apply(
                  injected.name()
                      + ".call('"
                      + operation
                      + "',"
                      + Json.write(arguments)
                      + ","
                      + nextRef.get()
                      + ")");
          JsonNode json = text == null ? MissingNode.getInstance() : Json.read(text);
          nextRef.accumulateAndGet(json.path("nextRef").asInt(), Math::max);
          return json;
        });
    if (answer.has("code"))
      throw new Failure(ErrorCode.of(answer.get("code").asText()), answer.path("message").asText());
    return answer.path("value");
  }

  JsonNode inTop(String operation, ObjectNode arguments) {
    return engine.atomically(() -> call(top(), operation, arguments));
  }

  /** Runs an operation in every frame, parents first, and gives the answers that are not null. */
  List<Said> inAll(String operation, ObjectNode arguments) {
    return engine.atomically(() ->
        engine.frames().stream()
            .map(frame -> new Said(frame.id(), call(frame.id(), operation, arguments)))
            .filter(said -> !said.value().isNull() && !said.value().isMissingNode())
            .toList());
  }

  /**
   * A frame's point in the top frame's viewport. With {@code reach}, also brings it into view and
   * checks that nothing covers it.
   */
  Point toTop(String frame, Point point, boolean reach) {
    return engine.atomically(() -> {
      Map<String, String> parents =
          engine.frames().stream()
              .collect(Collectors.toMap(PageEngine.Frame::id, PageEngine.Frame::parent));
      Point at = point;
      for (String child = frame;
          !parents.getOrDefault(child, "").isEmpty();
          child = parents.getOrDefault(child, "")) {
        JsonNode outer =
            call(
                parents.getOrDefault(child, ""),
                "outOfFrame",
                Json.object()
                    .put("frame", child)
                    .put("x", at.x())
                    .put("y", at.y())
                    .put("reach", reach));
        at = new Point(outer.path("x").asDouble(), outer.path("y").asDouble());
      }
      return at;
    });
  }

  Box toTop(String frame, Box box) {
    Point corner = toTop(frame, new Point(box.x(), box.y()), false);
    return new Box(corner.x(), corner.y(), box.width(), box.height());
  }
}
