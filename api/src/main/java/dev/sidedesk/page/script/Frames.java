package dev.sidedesk.page.script;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Records;
import dev.sidedesk.call.Caller;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls the injected scripts in a tab's frames, and counts the refs that they give out. */
public final class Frames {
  private final PageEngine engine;
  private final Injected injected;
  private final AtomicInteger nextRef;
  private final String viewer;

  /** One frame's answer. */
  public record FromFrame<T>(String frame, T value) {}

  /** What every operation's answer is wrapped in. A refusal has a code and a message. */
  private record Envelope(
      int nextRef, @Nullable JsonNode value, @Nullable String code, @Nullable String message) {}

  public Frames(PageEngine engine, Injected injected, AtomicInteger nextRef) {
    this(engine, injected, nextRef, "");
  }

  private Frames(PageEngine engine, Injected injected, AtomicInteger nextRef, String viewer) {
    this.engine = engine;
    this.injected = injected;
    this.nextRef = nextRef;
    this.viewer = viewer;
  }

  /** The same frames for one agent, whose refs mean what that agent was last told. */
  public Frames seenBy(Caller caller) {
    return new Frames(engine, injected, nextRef, caller.viewer());
  }

  public PageEngine engine() {
    return engine;
  }

  int nextRef() {
    return nextRef.get();
  }

  public String top() {
    return engine.frames().getFirst().id();
  }

  /**
   * An operation's answer. It throws the operation's refusal, and where the frame cannot be read.
   */
  public <T> T call(String frame, String operation, ObjectNode arguments, Class<T> type) {
    return Records.read(
        requireNonNullElse(
            required(frame, operation, arguments).value(), MissingNode.getInstance()),
        type,
        operation);
  }

  public <T> T inTop(String operation, ObjectNode arguments, Class<T> type) {
    return engine.atomically(() -> call(top(), operation, arguments, type));
  }

  /** As {@link #call}, for an operation that answers nothing. */
  public void run(String frame, String operation, ObjectNode arguments) {
    required(frame, operation, arguments);
  }

  /**
   * As {@link #call}, but empty where the operation answers null or the frame cannot be read, as
   * after a navigation.
   */
  public <T> Optional<T> ifAny(
      String frame, String operation, ObjectNode arguments, Class<T> type) {
    return send(expression -> engine.evaluate(frame, expression), operation, arguments)
        .map(Envelope::value)
        .map(value -> Records.read(value, type, operation));
  }

  /** The answers of {@link #ifAny} in every frame, parents first. */
  public <T> List<FromFrame<T>> inAll(String operation, ObjectNode arguments, Class<T> type) {
    return engine.atomically(() ->
        engine.frames().stream()
            .flatMap(frame ->
                ifAny(frame.id(), operation, arguments, type)
                    .map(value -> new FromFrame<>(frame.id(), value))
                    .stream())
            .toList());
  }

  /**
   * Runs a script in the top frame, and then an operation before any navigation that the script
   * began.
   */
  public <T> Optional<T> afterScript(String source, String operation, Class<T> type) {
    return send(expression -> engine.script(source, expression), operation, Json.object())
        .map(Envelope::value)
        .map(value -> Records.read(value, type, operation));
  }

  /** The constant through which other source can reach the injected scripts. */
  public String entryName() {
    return injected.name();
  }

  /** Loads a bundle that is too large to run in every document. */
  public void load(String frame, String bundle) {
    if (engine.evaluate(frame, injected.loader(bundle)) == null) throw unreadable(frame);
  }

  /** The same, unless the frame's document has it already. */
  public void loadOnce(String frame, String bundle) {
    if (!call(frame, "hasBundle", Json.object().put("name", bundle), Boolean.class))
      load(frame, bundle);
  }

  private Envelope required(String frame, String operation, ObjectNode arguments) {
    return send(expression -> engine.evaluate(frame, expression), operation, arguments)
        .orElseThrow(() -> unreadable(frame));
  }

  public Failure unreadable(String frame) {
    return frame.equals(top())
        ? new Failure(
            ErrorCode.BUSY,
            "The page cannot be read now: it is on its way to another document, or its policy forbids all scripts. Wait for it with \"wait_for\", or take a screenshot.")
        : new Failure(
            ErrorCode.STALE_REF, "The target's frame is gone, or is loading another document.");
  }

  private Optional<Envelope> send(
      Function<String, @Nullable String> evaluate, String operation, ObjectNode arguments) {
    Optional<Envelope> answer =
        engine.atomically(() -> {
          Optional<Envelope> read =
              Optional.ofNullable(
                      evaluate.apply(
                          injected.name()
                              + ".call('"
                              + operation
                              + "',"
                              + Json.write(arguments)
                              + ","
                              + nextRef.get()
                              + ","
                              + Json.write(TextNode.valueOf(viewer))
                              + ")"))
                  .map(text -> Records.read(Json.read(text), Envelope.class, operation));
          read.ifPresent(envelope -> nextRef.accumulateAndGet(envelope.nextRef(), Math::max));
          return read;
        });
    if (answer.map(Envelope::code).orElse(null) instanceof String code)
      throw new Failure(ErrorCode.of(code), String.valueOf(answer.orElseThrow().message()));
    return answer;
  }

  /**
   * A frame's point in the top frame's viewport. With {@code reach}, also brings it into view and
   * checks that nothing covers it.
   */
  public Point toTop(String frame, Point point, boolean reach) {
    return engine.atomically(() -> {
      Map<String, String> parents =
          engine.frames().stream()
              .collect(Collectors.toMap(PageEngine.Frame::id, PageEngine.Frame::parent));
      Point at = point;
      for (String child = frame;
          !parents.getOrDefault(child, "").isEmpty();
          child = parents.getOrDefault(child, ""))
        at =
            call(
                parents.getOrDefault(child, ""),
                "outOfFrame",
                Json.object()
                    .put("frame", child)
                    .put("x", at.x())
                    .put("y", at.y())
                    .put("reach", reach),
                Point.class);
      return at;
    });
  }

  public Box toTop(String frame, Box box) {
    Point corner = toTop(frame, new Point(box.x(), box.y()), false);
    return new Box(corner.x(), corner.y(), box.width(), box.height());
  }
}
