package dev.sidedesk.page.handler;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Targets;
import dev.sidedesk.tab.StepContext;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The control that {@code into} stands for, or the focused one. */
record Field(Frames frames, Element element, Traits traits) {
  /** How a field takes its value. */
  enum Kind {
    TEXT,
    LINES,
    RICH,
    CODE,
    TERMINAL,
    SLIDER,
    DATE,
    COLOR,
    SELECT,
    FILE,
    OTHER
  }

  /**
   * What the scripts say of a field.
   *
   * @param type an input's type, or empty
   * @param maxLength negative for none
   * @param drawnByWidget whether the page hides it and draws something in its place
   * @param open whether it has the focus and shows its list
   * @param host the site of the field's own frame, which a secret must be meant for
   */
  record Traits(
      Element.Summary element,
      String kind,
      String type,
      int maxLength,
      boolean drawnByWidget,
      boolean open,
      boolean folder,
      boolean secret,
      boolean readOnly,
      boolean multiple,
      String host) {}

  /**
   * What a field holds.
   *
   * @param group joins the boxes that a text was spread over
   * @param replaced whether the page has drawn a new field in its place, whose contents these are
   */
  record Contents(String value, String group, boolean invalid, boolean replaced) {
    String text() {
      return group.isEmpty() ? value : group;
    }
  }

  static Field find(PageContext context, @Nullable String into, boolean files) {
    Frames frames = context.frames();
    return Targets.patiently(
        context.step(),
        () -> {
          Frames.FromFrame<String> named;
          if (into != null || files) {
            Element found =
                context.targets().find(requireNonNullElse(into, "css=input[type=file]"), true);
            named = new Frames.FromFrame<>(found.frame(), found.ref());
          } else {
            named =
                frames.inAll("focused", Json.object(), String.class).stream()
                    .findFirst()
                    .orElseThrow(() ->
                        new Failure(
                            ErrorCode.NO_FOCUS, "No field has the focus. Name one with \"into\"."));
          }
          Traits traits =
              frames.call(
                  named.frame(),
                  "field",
                  Json.object().put("ref", named.value()).put("files", files),
                  Traits.class);
          return new Field(
              frames,
              context.targets().placed(new Element(named.frame(), traits.element())),
              traits);
        });
  }

  Kind kind() {
    return Kind.valueOf(traits.kind().toUpperCase(Locale.ROOT));
  }

  boolean isEditor() {
    return kind() == Kind.RICH || kind() == Kind.CODE;
  }

  /** Whether the page has shown this text somewhere since the action began. */
  boolean isEchoed(String text) {
    return !text.isBlank()
        && frames
            .ask(element.frame(), "echoed", Json.object().put("text", text), Boolean.class)
            .ifKnown()
            .orElse(false);
  }

  /** Gives it the keyboard, with its text selected or the caret at its end. */
  void focus(boolean atEnd) {
    run("enter", Json.object().put("append", atEnd));
  }

  <T> T call(String operation, ObjectNode arguments, Class<T> type) {
    return frames.call(element.frame(), operation, arguments.put("ref", element.ref()), type);
  }

  void run(String operation, ObjectNode arguments) {
    frames.run(element.frame(), operation, arguments.put("ref", element.ref()));
  }

  /**
   * What it holds; empty once the page has removed it. It throws where its frame cannot be read.
   */
  Optional<Contents> contents() {
    return frames.unlessRemoved(element.frame(), "contents", element.arguments(), Contents.class);
  }

  /** What it held when the page removed it; empty once its document is gone. */
  Optional<Contents> lastContents() {
    return frames.unlessRemoved(
        element.frame(), "lastContents", element.arguments(), Contents.class);
  }

  /**
   * What it holds, if that can be read now. It serves to choose how to go on, never as a verdict.
   */
  Optional<Contents> contentsIfKnown() {
    return frames.ask(element.frame(), "contents", element.arguments(), Contents.class).ifKnown();
  }

  /** A point on it, after scrolling to it. */
  Point aim(StepContext step) {
    return Targets.patiently(
        step, () -> new Targets(frames).aim(element, null, Targets.Purpose.TYPE));
  }

  @Override
  public String toString() {
    return element.toString();
  }
}
