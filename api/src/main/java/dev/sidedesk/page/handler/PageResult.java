package dev.sidedesk.page.handler;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.page.script.Element;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operation in a page came to. {@link PageResults} puts it into words. */
public sealed interface PageResult {
  record Opened(String address) implements PageResult {}

  record Went(Go go) implements PageResult {}

  record Hovered(Spot spot) implements PageResult {}

  /**
   * {@code pressOnly} says that the page changed under the pointer, so that no click event followed
   * the press.
   */
  record Clicked(Click click, Spot spot, boolean pressOnly) implements PageResult {}

  /** The state of a checkbox, radio button or switch after its click. */
  record Toggled(boolean checked) implements PageResult {}

  record Dragged(Spot from, Spot to, Point released) implements PageResult {}

  record ScrolledTo(Element element) implements PageResult {}

  /** Positions are in pixels from the top. {@code box} names a scroller other than the page. */
  record Scrolled(String way, int from, int to, int most, @Nullable String box)
      implements PageResult {}

  /** What reading a field back showed. */
  enum Readback {
    KEPT,
    REFORMATTED,
    KEPT_WITH_OTHER_TEXT,
    FIELD_REMOVED,
    CONSUMED,
    SHOWN_ELSEWHERE
  }

  /** {@code shown} is the field's text, where that is not simply what was entered. */
  record Entry(Readback readback, String shown) {
    static Entry of(Readback readback) {
      return new Entry(readback, "");
    }
  }

  /** {@code text} is as the call wrote it; null for a password or for what might be one. */
  record Typed(Spot field, @Nullable String text, boolean password, Entry entry)
      implements PageResult {}

  record SliderMoved(Spot slider, String value) implements PageResult {}

  record Chose(Spot list, String labels, Readback readback) implements PageResult {}

  record Uploaded(Element control, List<Path> files) implements PageResult {}

  /** {@code secret} says that some went into a password field. */
  record Pressed(Keys keys, boolean secret) implements PageResult {}

  /** A script's value; null for undefined. */
  record Evaluated(@Nullable JsonNode value) implements PageResult {}

  /** The characters from {@code from} on, of a text that has {@code total}. */
  record TextRead(String text, int from, int total) implements PageResult {}

  /** The lines of a log or of an inspection. */
  record Listed(String lines) implements PageResult {}

  /** {@code old} says that the text was there before the step acted. */
  record Saw(String wanted, boolean isPattern, boolean old) implements PageResult {}

  record Gone(String text) implements PageResult {}

  record Resized(Size size) implements PageResult {}

  record Connected(boolean online) implements PageResult {}

  record Mocked(int rules) implements PageResult {}

  record HeadersAdded(List<String> names, String origin) implements PageResult {}

  record SignedOut() implements PageResult {}
}
