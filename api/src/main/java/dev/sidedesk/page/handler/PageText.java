package dev.sidedesk.page.handler;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.Matching;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.script.Frames;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The visible text of all of a page's frames.
 *
 * @param unreadable how many visible frames it lacks
 */
public record PageText(String text, int unreadable) {
  /** A frame as its parent sees it. The text is null where the parent may not read it either. */
  private record FromOutside(boolean visible, @Nullable String text) {}

  public static PageText of(Frames frames) {

    StringJoiner text = new StringJoiner("\n");
    int unreadable = 0;
    for (PageEngine.Frame frame : frames.engine().frames()) {
      FromOutside seen =
          frames
              .ask(frame.id(), "text", Json.object(), String.class)
              .ifKnown()
              .map(own -> new FromOutside(true, own))
              .or(() ->
                  frames
                      .ask(
                          frame.parent(),
                          "peekFrame",
                          Json.object().put("frame", frame.id()),
                          FromOutside.class)
                      .ifKnown())
              .orElse(new FromOutside(true, null));
      if (seen.visible() && seen.text() != null) text.add(seen.text());
      else if (seen.visible()) unreadable++;
    }
    return new PageText(text.toString(), unreadable);
  }

  int count(String part) {
    return Matching.count(Pattern.compile(Text.squeeze(part), Pattern.LITERAL), Text.squeeze(text));
  }
}
