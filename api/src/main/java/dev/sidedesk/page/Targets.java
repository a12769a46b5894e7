package dev.sidedesk.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Point;
import dev.sidedesk.protocol.Schema;
import dev.sidedesk.protocol.Size;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the one element that a TARGET names, in any frame, and the point that reaches it. */
final class Targets {
  private static final Pattern REF =
      Pattern.compile("(?s)(?:ref=|@)?(e\\d{1,9})(?: [a-z]+(?: \".*)?)?");
  private static final Pattern ROLE =
      Pattern.compile("(?s)([a-zA-Z]+)(?:\\s+(?:(\".*\")|'(.*)'|“(.*)”))?");

  /** What a page that is still drawing itself may yet put right. */
  private static final Set<String> PASSING =
      Set.of("not_found", "covered", "not_visible", "disabled");

  private final Frames frames;

  Targets(Frames frames) {
    this.frames = frames;
  }

  /** A TARGET as the injected scripts take it. */
  static ObjectNode parse(String given) {
    String target = given.strip();
    Matcher ref = REF.matcher(target);
    if (ref.matches()) return Json.object().put("ref", ref.group(1));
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
  static <T> T patiently(Call call, Supplier<T> attempt) {
    for (Deadline deadline = Deadline.in(0.6); ; call.sleep(50)) {
      try {
        return attempt.get();
      } catch (Failure failure) {
        if (!PASSING.contains(failure.code()) || deadline.passed()) throw failure;
      }
    }
  }

  /** The element; for a {@code field}, text also names a field by its label. */
  Element find(String target, boolean field) {
    Optional<Point> point = Point.read(target);
    if (point.isPresent()) {
      Frames.Said picked =
          Picking.at(frames, inViewport(point.get()), true)
              .orElseThrow(() -> new Failure(ErrorCode.NOT_FOUND, "Nothing is at " + target + "."));
      return new Element(
          picked.frame(),
          picked.value().path("ref").asText(),
          picked.value().path("meaning").asText(),
          target);
    }
    ObjectNode query = parse(target).put("field", field);
    List<Frames.Said> answers = frames.inAll("match", query);
    int rank = answers.stream().mapToInt(said -> said.value().path("rank").asInt()).min().orElse(0);
    List<Frames.Said> best =
        answers.stream().filter(said -> said.value().path("rank").asInt() == rank).toList();
    int count = best.stream().mapToInt(said -> said.value().path("count").asInt()).sum();
    if (count == 1)
      return Element.of(best.getFirst().frame(), best.getFirst().value().path("found").path(0));
    if (count > 1) {
      String list =
          best.stream()
              .flatMap(said -> said.value().path("found").valueStream())
              .limit(10)
              .map(each ->
                  "\n"
                      + Element.of("", each)
                      + (each.path("context").asText().isEmpty()
                          ? ""
                          : " beside " + each.path("context").asText()))
              .collect(Collectors.joining());
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          Text.line(target, 100)
              + " matches "
              + count
              + " elements. Use a ref:"
              + list
              + (count > 10 ? "\n…" : ""));
    }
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

  Point inViewport(Point point) {
    Size size = frames.engine().size();
    if (point.x() < 0 || point.y() < 0 || point.x() >= size.width() || point.y() >= size.height())
      throw new Failure(
          ErrorCode.BAD_TARGET, point + " is outside the viewport, which is " + size + ".");
    return point;
  }

  /** A point in the viewport at which the element is on top, after scrolling to it. */
  Point aim(Element found, @Nullable String offset, String purpose) {
    ObjectNode arguments = found.arguments().put("purpose", purpose);
    if (offset != null)
      arguments.putObject("at").put("x", Point.parse(offset).x()).put("y", Point.parse(offset).y());
    return frames
        .engine()
        .atomically(() -> {
          JsonNode point = frames.call(found.frame(), "aim", arguments);
          if (!point.has("x"))
            throw new Failure(ErrorCode.STALE_REF, found + " is no longer in the page.");
          return frames.toTop(
              found.frame(),
              new Point(point.path("x").asDouble(), point.path("y").asDouble()),
              true);
        });
  }

  /** The element's box in the viewport, after scrolling to it. */
  Box reveal(Element found) {
    Box box = Box.of(frames.call(found.frame(), "box", found.arguments()));
    frames.toTop(
        found.frame(),
        new Point(
            box.x() + Math.min(box.width() / 2, 20), box.y() + Math.min(box.height() / 2, 20)),
        true);
    return frames.toTop(found.frame(), box);
  }
}
