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

/**
 * A step's input to its page. It notes on the step all that may have had an effect, so that a
 * failure says whether input was sent, and no retry repeats it.
 */
record StepInput(StepContext step, Frames frames, Document document) implements PageInput {
  /**
   * A press that gave its target no click.
   *
   * @param detail the element that would have got it, or what became of the target
   */
  record Miss(Kind kind, String detail) {
    enum Kind {
      /** Another element would have got the press, so the page got nothing. */
      WITHHELD,
      /** The target waits for a click, which never came. */
      LOST,
      /** The target got the press, and nothing shows that it waits for more. */
      PRESS_ONLY
    }
  }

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
   * Clicks a point of an element, and says why no click arrived, if none did. If the page has moved
   * another element there, nothing gets the press, and this throws.
   */
  Optional<Miss> clickOn(Element target, Point at, int button, int count, int modifiers) {
    Optional<Miss> miss =
        guarded(target, button, count, input -> input.click(at, button, count, modifiers));
    if (withheldFrom(miss).orElse(null) instanceof String other) throw withheld(target, other);
    return miss;
  }

  private static Optional<String> withheldFrom(Optional<Miss> miss) {
    return miss.filter(each -> each.kind() == Miss.Kind.WITHHELD).map(Miss::detail);
  }

  /** Presses the left button on an element and keeps it down, with the same guard as a click. */
  void grab(Element target, Point at) {
    if (!(withheldFrom(guarded(target, 0, 1, input -> input.pointer(Motion.PRESS, at, 0, 1, 0)))
            .orElse(null)
        instanceof String other)) return;
    var _ = guarded(target, 0, 1, input -> input.pointer(Motion.RELEASE, at, 0, 1, 0));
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
  private Optional<Miss> guarded(Element target, int button, int count, Consumer<PageInput> press) {
    List<String> guards = new ArrayList<>(List.of(target.frame()));
    List<PageEngine.Frame> all = frames.engine().frames();
    boolean holdsFrame =
        frames.call(
            target.frame(),
            "expectPress",
            target.arguments().put("button", button).put("count", count),
            Boolean.class);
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
      if (withheldFrom(miss).isEmpty()) step.noteInput();
    }
  }
}
