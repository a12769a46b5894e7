package dev.sidedesk.page.script;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Records;
import dev.sidedesk.call.Caller;
import dev.sidedesk.page.engine.Injected;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.ScriptCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Calls the injected scripts in a tab's frames. */
public final class Frames {
  private final PageEngine engine;
  private final Injected injected;

  private final String viewer;

  /** One frame's answer. */
  public record FromFrame<T>(String frame, T value) {}

  public Frames(PageEngine engine, Injected injected) {
    this(engine, injected, "");
  }

  private Frames(PageEngine engine, Injected injected, String viewer) {
    this.engine = engine;
    this.injected = injected;

    this.viewer = viewer;
  }

  /** The same frames for one agent, whose refs mean what that agent was last told. */
  public Frames seenBy(Caller caller) {
    return new Frames(engine, injected, caller.viewer());
  }

  public PageEngine engine() {
    return engine;
  }

  int nextRef() {
    return injected.nextRef().get();
  }

  public String top() {
    return engine.topFrame();
  }

  /**
   * An operation's answer. It throws the operation's refusal, and where the frame cannot be read.
   */
  public <T> T call(String frame, String operation, ObjectNode arguments, Class<T> type) {
    return Records.read(
        requireNonNullElse(
            required(frame, new ScriptCall(operation, arguments, viewer, false)).value(),
            MissingNode.getInstance()),
        type,
        operation);
  }

  public <T> T inTop(String operation, ObjectNode arguments, Class<T> type) {
    return call(top(), operation, arguments, type);
  }

  /** As {@link #call}, for an operation that answers nothing. */
  public void run(String frame, String operation, ObjectNode arguments) {
    required(frame, new ScriptCall(operation, arguments, viewer, false));
  }

  /** As {@link #call}, for an operation that may answer null, in a frame that may be unreadable. */
  public <T> FrameAnswer<T> ask(
      String frame, String operation, ObjectNode arguments, Class<T> type) {
    return answerOf(
        engine.call(frame, new ScriptCall(operation, arguments, viewer, false)), operation, type);
  }

  /** As {@link #run}, and the page takes it for a user's gesture. */
  public void runAsGesture(String frame, String operation, ObjectNode arguments) {
    required(frame, new ScriptCall(operation, arguments, viewer, true));
  }

  /**
   * An operation's answer about an element; empty if the page has removed the element or its frame.
   * It throws where the frame is still there and cannot be read.
   */
  public <T> Optional<T> unlessRemoved(
      String frame, String operation, ObjectNode arguments, Class<T> type) {
    FrameAnswer<T> answer = ask(frame, operation, arguments, type);
    if (!answer.isReadable() && engine.frames().stream().anyMatch(each -> each.id().equals(frame)))
      throw unreadable(frame);
    return answer.ifKnown();
  }

  /** The values of the frames that can be read and have one, parents first. */
  public <T> List<FromFrame<T>> inAll(String operation, ObjectNode arguments, Class<T> type) {
    return engine.frames().stream()
        .flatMap(frame ->
            ask(frame.id(), operation, arguments, type)
                .ifKnown()
                .map(value -> new FromFrame<>(frame.id(), value))
                .stream())
        .toList();
  }

  /**
   * Runs a script in the top frame, and then an operation before any navigation that the script
   * began.
   */
  public <T> FrameAnswer<T> afterScript(String source, String operation, Class<T> type) {
    return answerOf(
        engine.script(source, new ScriptCall(operation, Json.object(), viewer, false)),
        operation,
        type);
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

  private ScriptCall.Result required(String frame, ScriptCall call) {
    return unlessRefused(engine.call(frame, call).orElseThrow(() -> unreadable(frame)));
  }

  public Failure unreadable(String frame) {
    return frame.equals(top())
        ? new Failure(
            ErrorCode.BUSY,
            "The page cannot be read now: it is on its way to another document, or its policy forbids all scripts. Wait for it with \"wait_for\", or take a screenshot.")
        : new Failure(
            ErrorCode.STALE_REF, "The target's frame is gone, or is loading another document.");
  }

  private static <T> FrameAnswer<T> answerOf(
      Optional<ScriptCall.Result> result, String operation, Class<T> type) {
    if (result.isEmpty()) return new FrameAnswer.Unreadable<>();
    return unlessRefused(result.get()).value() instanceof JsonNode value
        ? new FrameAnswer.Value<>(Records.read(value, type, operation))
        : new FrameAnswer.Nothing<>();
  }

  private static ScriptCall.Result unlessRefused(ScriptCall.Result result) {
    if (result.code() instanceof String code)
      throw new Failure(ErrorCode.of(code), String.valueOf(result.message()));
    return result;
  }

  /**
   * A frame's point in the top frame's viewport. With {@code reach}, also brings it into view and
   * checks that nothing covers it.
   */
  public Point toTop(String frame, Point point, boolean reach) {
    if (frame.equals(top())) return point;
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
  }

  public Box toTop(String frame, Box box) {
    Point corner = toTop(frame, new Point(box.x(), box.y()), false);
    return new Box(corner.x(), corner.y(), box.width(), box.height());
  }
}
