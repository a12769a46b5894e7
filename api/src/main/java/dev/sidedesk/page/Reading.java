package dev.sidedesk.page;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.protocol.ErrorCode;
import dev.sidedesk.protocol.Failure;
import dev.sidedesk.protocol.Json;
import dev.sidedesk.protocol.Limits;
import dev.sidedesk.protocol.Step;
import dev.sidedesk.protocol.Text;
import dev.sidedesk.tab.Call;
import dev.sidedesk.tab.Deadline;
import dev.sidedesk.tab.Matching;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Waits for a page's text or address, and reads it as Markdown. */
final class Reading {
  private Reading() {}

  private static final Pattern FRAME = Pattern.compile("\u0002(\\w*)\u0002");

  private static String text(Frames frames) {
    return frames.inAll("text", Json.object()).stream()
        .map(said -> said.value().asText())
        .collect(Collectors.joining("\n"));
  }

  /**
   * Before a step acts: makes the test of whether what it waits for was there all along, and has
   * not come anew.
   */
  static BooleanSupplier staleness(Step step, PageTab tab, Frames frames, Document document) {
    if (!(step.waitFor() instanceof String part)
        || step.onlyLooks()
        || step.url() != null
        || step.go() != null) return () -> false;
    IntSupplier count =
        () ->
            Matching.count(
                Pattern.compile(Text.squeeze(part), Pattern.LITERAL), Text.squeeze(text(frames)));
    int before = count.getAsInt();
    int documents = document.count.get();
    String announced = tab.announced();
    return () ->
        (before > 0 || Text.contains(announced, part))
            && documents == document.count.get()
            && count.getAsInt() <= before
            && !Text.contains(tab.announced().substring(announced.length()), part);
  }

  /** Carries out a step's waits. */
  static void await(
      Step step, PageTab tab, Frames frames, Document document, BooleanSupplier stale, Call call) {
    Deadline deadline = call.deadline(step, Call.DEFAULT_SECONDS);
    Supplier<String> text = () -> text(frames);
    BiConsumer<String, BooleanSupplier> until =
        (unmet, condition) -> {
          if (!document.changed.poll(call, deadline, 30, condition))
            throw new Failure(ErrorCode.TIMEOUT, unmet + " within " + deadline + ".");
        };
    if (step.waitUrl() instanceof String part) {
      until.accept(
          "The address did not come to contain " + Text.quote(part, 200),
          () ->
              !document.loading
                  && (Text.contains(document.url, part) || Text.contains(tab.detail(), part)));
    }
    if (step.waitFor() instanceof String part) {
      until.accept(
          Text.quote(part, 200) + " did not appear",
          () -> Text.contains(text.get() + tab.announced(), part));
      call.reply()
          .say(
              "Saw "
                  + Text.quote(part, 200)
                  + (stale.getAsBoolean()
                      ? ", but it was there before this step acted, so it is no sign that the step worked."
                      : "."));
    }
    if (step.waitMatch() instanceof String expression) {
      until.accept(
          "Nothing matched " + Text.quote(expression, 200),
          () -> Matching.count(Text.pattern(expression), text.get() + tab.announced()) > 0);
      call.reply().say("Saw a match of " + Text.quote(expression, 200) + ".");
    }
    if (step.waitGone() instanceof String part) {
      until.accept(
          Text.quote(part, 200) + " did not go",
          () -> !document.loading && !Text.contains(text.get(), part));
      call.reply().say(Text.quote(part, 200) + " is not in the page.");
    }
  }

  static void read(Step step, Frames frames, Call call) {
    Element part =
        step.readTarget() instanceof String target
            ? Targets.patiently(call, () -> new Targets(frames).find(target, false))
            : null;
    String whole =
        part == null
            ? markdown(frames, frames.top(), Json.object(), 0)
            : markdown(frames, part.frame(), part.arguments(), 0);
    int from = Text.boundary(whole, requireNonNullElse(step.offset(), 0));
    if (from > 0 && from >= whole.length())
      throw new Failure(
          ErrorCode.PAST_END,
          "The text has "
              + Text.count(whole.length(), "character")
              + ", so offset "
              + from
              + " is past its end.");
    int to =
        Text.boundary(whole, (int) Math.min(whole.length(), (long) from + Limits.READ_CHARACTERS));
    if (to < whole.length() && whole.lastIndexOf('\n', to - 1) > to - 500)
      to = whole.lastIndexOf('\n', to - 1) + 1;
    if (to < whole.length())
      call.reply()
          .say(
              "Characters "
                  + from
                  + " to "
                  + to
                  + " of "
                  + whole.length()
                  + ". Go on with \"offset\": "
                  + to
                  + ".");
    if (whole.isEmpty()) call.reply().say("There is no text.");
    call.reply().block(whole.substring(from, to)).fields().put("output", whole.substring(from, to));
    if (step.script() == null) call.reply().fields().put("value", whole.substring(from, to));
  }

  private static String markdown(Frames frames, String frame, ObjectNode arguments, int depth) {
    String text = frames.call(frame, "read", arguments).asText("");
    return FRAME
        .matcher(text)
        .replaceAll(child ->
            depth > 4 || child.group(1).equals(frame)
                ? ""
                : Matcher.quoteReplacement(
                    markdown(frames, child.group(1), Json.object(), depth + 1)));
  }
}
