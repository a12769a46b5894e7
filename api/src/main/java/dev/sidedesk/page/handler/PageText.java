package dev.sidedesk.page.handler;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.Matching;
import dev.sidedesk.base.Text;
import dev.sidedesk.page.engine.PageEngine;
import dev.sidedesk.page.script.FrameAnswer;
import dev.sidedesk.page.script.Frames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text that a person can see or scroll to in all of a page's frames, in each spelling that an
 * agent may have read.
 *
 * @param text as the source spells it, with the fields' values
 * @param drawn as styles change it and add to it; empty where they do not
 * @param names what the outline prints of elements beyond their text, such as an icon's label
 * @param unreadable how many visible frames it lacks
 */
public record PageText(String text, String drawn, String names, int unreadable) {
  /** One frame's text. */
  private record Spellings(String written, String drawn, String names) {}

  /** A frame as its parent sees it. The text is null where the parent may not read it. */
  private record FromOutside(boolean visible, @Nullable String text) {}

  public static PageText of(Frames frames) {

    List<Spellings> texts = new ArrayList<>();
    Set<String> hidden = new HashSet<>();
    int unreadable = 0;
    for (PageEngine.Frame frame : frames.engine().frames()) {
      FromOutside outside =
          frame.parent().isEmpty()
              ? new FromOutside(true, null)
              : frames
                  .ask(
                      frame.parent(),
                      "peekFrame",
                      Json.object().put("frame", frame.id()),
                      FromOutside.class)
                  .ifKnown()
                  .orElse(new FromOutside(true, null));
      if (!outside.visible() || hidden.contains(frame.parent())) hidden.add(frame.id());
      else if (frames.ask(frame.id(), "text", Json.object(), Spellings.class)
          instanceof FrameAnswer.Value<Spellings>(Spellings own)) texts.add(own);
      else if (outside.text() instanceof String peeked) texts.add(new Spellings(peeked, "", ""));
      else unreadable++;
    }
    return new PageText(
        joined(texts, Spellings::written),
        joined(texts, Spellings::drawn),
        joined(texts, Spellings::names),
        unreadable);
  }

  private static String joined(List<Spellings> texts, Function<Spellings, String> spelling) {
    return texts.stream().map(spelling).collect(Collectors.joining("\n"));
  }

  /** How often a text is there, in the spelling that has it most. */
  int count(String part) {
    Pattern literal = Pattern.compile(Text.squeeze(part), Pattern.LITERAL);
    return Stream.of(text, drawn, names)
        .mapToInt(each -> Matching.count(literal, Text.squeeze(each)))
        .max()
        .orElse(0);
  }
}
