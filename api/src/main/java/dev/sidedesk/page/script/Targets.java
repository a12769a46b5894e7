package dev.sidedesk.page.script;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Schema;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.tab.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the one element that a TARGET names, in any frame, and the point that reaches it. */
public final class Targets {
  /** Starts a flow's target, whose JSON follows. */
  public static final String SAVED = "saved=";

  private static final Pattern REF =
      Pattern.compile("(?s)(?:ref=|@)?(e\\d{1,9})(?: [a-z]+(?: \".*)?)?");
  private static final Pattern ROLE =
      Pattern.compile("(?s)([a-zA-Z]+)(?:\\s+(?:(\".*\")|'(.*)'|“(.*)”))?");

  /** One frame's best matches: how close they are, how many, and the first few. */
  private record Matches(int rank, int count, List<Element.Summary> found) {}

  private final Frames frames;

  public Targets(Frames frames) {
    this.frames = frames;
  }

  /** A TARGET as the injected scripts take it. */
  static ObjectNode parse(String given) {
    String target = given.strip();
    Matcher ref = REF.matcher(target);
    if (ref.matches()) return Json.object().put("ref", ref.group(1));
    if (target.startsWith(SAVED))
      return Json.object().set("saved", Json.read(target.substring(SAVED.length())));
    if (target.startsWith("css=") && target.length() > 4)
      return Json.object().put("css", target.substring(4));
    if (target.startsWith("text=") && !unquoted(target.substring(5)).isBlank())
      return Json.object().put("text", unquoted(target.substring(5)));
    Matcher role = ROLE.matcher(target);
    if (!role.matches()
        || (!target.equals(target.toLowerCase(Locale.ROOT)) && target.equals(role.group(1)))) {
      throw new Failure(
          ErrorCode.BAD_TARGET, Text.quote(given, 80) + " is not a target. " + Schema.TARGET);
    }
    String name =
        role.group(2) != null
            ? unquoted(role.group(2))
            : role.group(3) != null ? role.group(3) : role.group(4);
    if (name == null) return Json.object().put("role", role.group(1));
    return role.group(1).equals("text")
        ? Json.object().put("text", name)
        : Json.object().put("role", role.group(1).toLowerCase(Locale.ROOT)).put("name", name);
  }

  private static String unquoted(String text) {
    if (text.length() < 2 || !text.startsWith("\"") || !text.endsWith("\"")) return text;
    try {
      return Json.read(text).asText();
    } catch (Failure notEscaped) {
      return text.substring(1, text.length() - 1);
    }
  }

  /** Tries for a moment before giving up on what a page may be about to put right. */
  public static <T> T patiently(StepContext step, Supplier<T> attempt) {
    return step.retrying(0.6, attempt);
  }

  /** The element; for a {@code field}, text also names a field by its label. */
  public Element find(String target, boolean field) {
    Optional<Point> point = Point.read(target);
    if (point.isPresent()) {
      Frames.FromFrame<Hit> hit =
          Hit.at(frames, inViewport(point.get()), true)
              .orElseThrow(() ->
                  new Failure(
                      ErrorCode.NOT_FOUND, "Nothing that can be read is at " + target + "."));
      return placed(
          new Element(
              hit.frame(),
              new Element.Summary(
                  requireNonNull(hit.value().details()).ref(),
                  hit.value().meaning(),
                  hit.value().target())));
    }
    ObjectNode query = parse(target).put("field", field);
    List<Frames.FromFrame<Matches>> answers = frames.inAll("match", query, Matches.class);
    if (answers.isEmpty()) throw frames.unreadable(frames.top());
    int rank = answers.stream().mapToInt(answer -> answer.value().rank()).min().orElse(0);
    List<Frames.FromFrame<Matches>> best =
        answers.stream().filter(answer -> answer.value().rank() == rank).toList();
    int count = best.stream().mapToInt(answer -> answer.value().count()).sum();
    List<Element> found =
        best.stream()
            .flatMap(answer ->
                answer.value().found().stream().map(each -> new Element(answer.frame(), each)))
            .limit(10)
            .toList();
    if (count == 1) return answers.size() == 1 ? found.getFirst() : placed(found.getFirst());
    if (count > 1) {
      String list =
          found.stream()
              .map(each ->
                  "\n"
                      + each
                      + (each.target().context().isEmpty()
                          ? ""
                          : " beside " + Text.quote(each.target().context(), 160)))
              .collect(Collectors.joining());
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          (query.has("saved")
                  ? "Before, it named one element. Now it fits others too, and none was picked:"
                  : Text.line(target, 100) + " matches " + count + " elements. Use a ref:")
              + list
              + (count > 10 ? "\n…" : ""));
    }
    if (query.has("saved"))
      throw new Failure(ErrorCode.NOT_FOUND, "Before, it was there. Now no such element is shown.");
    if (!query.has("ref"))
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "Nothing matches " + Text.line(target, 100) + ". Use a ref from the outline.");
    String ref = query.get("ref").asText();
    throw new Failure(
        ErrorCode.STALE_REF,
        ref
            + (Long.parseLong(ref.substring(1)) < frames.nextRef()
                ? " belongs to a document or element that is gone."
                : " was never given out in this tab.")
            + " Use a ref from the outline below.");
  }

  /** The element, with its frames in its durable target. */
  public Element placed(Element element) {
    if (element.frame().equals(frames.top())) return element;
    Map<String, String> parents =
        frames.engine().frames().stream()
            .collect(Collectors.toMap(PageEngine.Frame::id, PageEngine.Frame::parent));
    List<String> selectors = new ArrayList<>();
    for (String frame = element.frame();
        !parents.getOrDefault(frame, "").isEmpty();
        frame = parents.getOrDefault(frame, ""))
      selectors.addFirst(
          frames
              .ask(
                  parents.getOrDefault(frame, ""),
                  "frameSelector",
                  Json.object().put("frame", frame),
                  String.class)
              .ifKnown()
              .orElse("iframe"));
    Element.Summary own = element.summary();
    return selectors.isEmpty()
        ? element
        : new Element(
            element.frame(),
            new Element.Summary(own.ref(), own.meaning(), own.target().inFrames(selectors)));
  }

  public Point inViewport(Point point) {
    Size size = frames.engine().size();
    if (point.x() < 0 || point.y() < 0 || point.x() >= size.width() || point.y() >= size.height())
      throw new Failure(
          ErrorCode.BAD_TARGET, point + " is outside the viewport, which is " + size + ".");
    return point;
  }

  /** What the pointer is aimed for, which decides what may lie in its way. */
  public enum Purpose {
    CLICK,
    HOVER,
    TYPE,
    DRAG,
    DROP
  }

  /** A point in the viewport at which the element is on top, after scrolling to it. */
  public Point aim(Element found, @Nullable Point offset, Purpose purpose) {
    ObjectNode arguments =
        found.arguments().put("purpose", purpose.name().toLowerCase(Locale.ROOT));
    if (offset != null) arguments.putObject("at").put("x", offset.x()).put("y", offset.y());
    return frames.toTop(
        found.frame(), frames.call(found.frame(), "aim", arguments, Point.class), true);
  }

  /** The element's box in the viewport, after scrolling to it. */
  public Box reveal(Element found) {
    Box box = frames.call(found.frame(), "box", found.arguments(), Box.class);
    frames.toTop(
        found.frame(),
        new Point(
            box.x() + Math.min(box.width() / 2, 20), box.y() + Math.min(box.height() / 2, 20)),
        true);
    return frames.toTop(found.frame(), box);
  }
}
