package dev.sidedesk.page.handler;

import static java.util.Objects.requireNonNullElse;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Read;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.page.script.Frames;
import dev.sidedesk.page.script.Targets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a page, or a part of it, as Markdown. */
public record Reading(PageContext context) {
  /** How the scripts mark the place of a child frame. */
  private static final Pattern FRAME = Pattern.compile("\u0002([\\w]*)\u0002");

  public PageResult read(Read read) {
    Frames frames = context.frames();

    Element part =
        read.target() instanceof String target
            ? Targets.patiently(context.step(), () -> context.targets().find(target, false))
            : null;
    String whole =
        withFrames(
            part == null
                ? frames.inTop("read", Json.object(), String.class)
                : frames.call(part.frame(), "read", part.arguments(), String.class),
            0);
    int from = Text.boundary(whole, requireNonNullElse(read.offset(), 0));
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
    return new PageResult.TextRead(whole.substring(from, to), from, whole.length());
  }

  private String withFrames(String text, int depth) {
    return FRAME
        .matcher(text)
        .replaceAll(child ->
            Matcher.quoteReplacement(
                context
                    .frames()
                    .ask(child.group(1), "read", Json.object(), String.class)
                    .ifKnown()
                    .filter(_ -> depth <= 4)
                    .map(inner -> withFrames(inner, depth + 1))
                    .orElse("[a frame that cannot be read]")));
  }
}
