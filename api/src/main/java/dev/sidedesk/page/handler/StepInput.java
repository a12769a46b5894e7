package dev.sidedesk.page.handler;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Motion;
import dev.sidedesk.base.Point;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.engine.PageInput;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.state.Document;
import dev.sidedesk.tab.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A step's input to its page. It notes on the step all that may have had an effect, so that a
 * failure says whether input was sent, and no retry repeats it.
 */
record StepInput(StepContext step, Frames frames, Document document) implements PageInput {
  /**
   * A press that went wrong.
   *
   * @param withheldFrom the element that would have got it; null if the target moved away under it
   */
  private record Miss(@Nullable String withheldFrom) {}

  private PageInput noted() {
    step.noteInput();
    return frames.engine().input();
  }

  @Override
  public void pointer(Motion motion, Point at, int button, int clicks, int modifiers) {
    (motion == Motion.MOVE ? frames.engine().input() : noted())
        .pointer(motion, at, button, clicks, modifiers);
  }

  @Override
  public void click(Point at, int button, int count, int modifiers) {
    noted().click(at, button, count, modifiers);
  }

  @Override
  public void wheel(Point at, double down) {
    noted().wheel(at, down);
  }

  @Override
  public void press(Key key) {
    noted().press(key);
  }

  @Override
  public void insert(String text) {
    noted().insert(text);
  }

  /**
   * Runs an operation that changes a field, and returns its answer. One that refuses has changed
   * nothing.
   */
  JsonNode change(Field field, String operation, ObjectNode arguments) {
    String frame = field.element().frame();
    FrameAnswer<JsonNode> answer;
    try {
      answer =
          frames.ask(frame, operation, arguments.put("ref", field.element().ref()), JsonNode.class);
    } catch (Failure failure) {
      if (failure.is(ErrorCode.BUSY, ErrorCode.FROZEN, ErrorCode.CRASHED, ErrorCode.PAGE_ERROR))
        step.noteInput();
      throw failure;
    }
    step.noteInput();
    if (!answer.isReadable()) throw frames.unreadable(frame);
    return answer.ifKnown().orElse(NullNode.instance);
  }

  /** Has a file input ask for files, which a page allows only during a gesture. */
  void openFileChooser(Field field) {
    step.noteInput();
    frames.runAsGesture(field.element().frame(), "askForFiles", field.element().arguments());
  }

  /**
   * Clicks a point of an element. If the page has moved another element there, nothing gets the
   * click.
   */
  void clickOn(Element target, Point at, int button, int count, int modifiers) {
    Optional<Miss> miss = guarded(target, input -> input.click(at, button, count, modifiers));
    if (miss.map(Miss::withheldFrom).orElse(null) instanceof String other)
      throw withheld(target, other);
    if (miss.isPresent())
      throw new Failure(
          ErrorCode.NO_EFFECT,
          target
              + " got the press, but moved away before the release, so it was not clicked. Try again once it is still.");
  }

  /** Presses the left button on an element and keeps it down, with the same guard as a click. */
  void grab(Element target, Point at) {
    if (!(guarded(target, input -> input.pointer(Motion.PRESS, at, 0, 1, 0))
            .map(Miss::withheldFrom)
            .orElse(null)
        instanceof String other)) return;
    var _ = guarded(target, input -> input.pointer(Motion.RELEASE, at, 0, 1, 0));
    throw withheld(target, other);
  }

  private static Failure withheld(Element target, String other) {
    return new Failure(
        ErrorCode.COVERED,
        "The page moved, and "
            + other
            + " would have got the click on "
            + target
            + ". Nothing was clicked; try again once it is still.");
  }

  /**
   * Sends a press while the scripts of every frame withhold it from all elements but the target.
   */
  private Optional<Miss> guarded(Element target, Consumer<PageInput> press) {
    List<String> guards = new ArrayList<>(List.of(target.frame()));
    List<PageEngine.Frame> all = frames.engine().frames();
    boolean holdsFrame =
        frames.call(target.frame(), "expectPress", target.arguments(), Boolean.class);
    for (PageEngine.Frame frame : all) {
      if (!holdsFrame
          && !frame.id().equals(target.frame())
          && frames.ask(frame.id(), "expectNoPress", Json.object(), JsonNode.class).isReadable())
        guards.add(frame.id());
    }
    Optional<Miss> miss = Optional.empty();
    try {
      press.accept(frames.engine().input());
      for (String frame : guards) {
        if (!document.closedItself
            && frames.ask(frame, "missedPress", Json.object(), Miss.class)
                instanceof FrameAnswer.Value<Miss>(Miss missed)) miss = Optional.of(missed);
      }
      return miss;
    } finally {
      if (miss.map(Miss::withheldFrom).isEmpty()) step.noteInput();
    }
  }
}
