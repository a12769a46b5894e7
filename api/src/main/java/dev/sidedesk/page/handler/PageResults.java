package dev.sidedesk.page.handler;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Limits;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.operation.Click;
import dev.sidedesk.call.operation.Go;
import dev.sidedesk.call.operation.Keys;
import dev.sidedesk.call.operation.Script;
import dev.sidedesk.client.Address;
import dev.sidedesk.page.script.Element;
import dev.sidedesk.tab.StepContext;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words a page's results: for the agent's reply, and for the person's record of steps. */
public record PageResults(StepContext step) {
  public void write(PageResult result) {
    Reply reply = step.reply();
    switch (result) {
      case PageResult.Opened(String address) -> step.record("Opened " + Text.line(address, 80));
      case PageResult.Went(Go go) -> did(go.reloads() ? "Reloaded" : "Went " + go.go());
      case PageResult.Hovered(Spot spot) -> didAt("Hovered over", "Hovered over", spot, "");
      case PageResult.Clicked(Click click, Spot spot, boolean pressOnly) ->
          didAt(
              click.pastTense(),
              click.pastTense(),
              spot,
              pressOnly ? " The page reacted to the press, and no click event followed." : "");
      case PageResult.Toggled(boolean checked) ->
          reply.say(checked ? "It is checked." : "It is not checked.");
      case PageResult.Dragged(Spot from, Spot to, Point released) ->
          step.did(
              "Dragged " + from + " to " + to + ".",
              "Dragged " + from.name() + " to " + to.name(),
              from.target(),
              released);
      case PageResult.ScrolledTo(Element element) ->
          step.did(
              "Scrolled to " + element + ".",
              "Scrolled to " + element.name(),
              element.target(),
              null);
      case PageResult.Scrolled scrolled -> scrolled(scrolled);
      case PageResult.Typed typed -> typed(typed);
      case PageResult.SliderMoved(Spot slider, String value) ->
          step.did(
              "Moved " + slider + " to " + value + ".",
              "Moved " + slider.name() + " to " + Text.line(value, 50),
              slider.target(),
              slider.point());
      case PageResult.Chose(Spot list, String labels, PageResult.Readback readback) ->
          didAt(
              "Chose " + Text.quote(labels, 200) + " in",
              "Chose " + Text.line(labels, 50) + " in",
              list,
              remark(PageResult.Entry.of(readback), "list"));
      case PageResult.Uploaded(Element control, List<Path> files) -> {
        String names =
            Text.cut(
                files.stream()
                    .map(file -> file.getFileName().toString())
                    .collect(Collectors.joining(", ")),
                300);
        step.did(
            "Gave " + names + " to " + control + ".", "Uploaded " + names, control.target(), null);
      }
      case PageResult.Pressed(Keys keys, boolean secret) -> {
        for (Key key : keys.keys())
          if (Address.MAC && key.modifiers() == Key.CTRL && key.name().matches("[cvxz]"))
            reply.say(
                "On macOS "
                    + key
                    + " is no editing shortcut. Use Mod for the platform's modifier.");
        did(keys.pastTense(secret));
      }
      case PageResult.Evaluated(JsonNode value) -> evaluated(value);
      case PageResult.TextRead read -> read(read);
      case PageResult.Listed(String lines) -> reply.output(lines);
      case PageResult.Saw(String wanted, boolean isPattern, boolean old) ->
          reply.say(
              "Saw "
                  + (isPattern ? "a match of " : "")
                  + Text.quote(wanted, 200)
                  + (old
                      ? ", but it was there before this step acted, so it is no sign that the step worked."
                      : "."));
      case PageResult.Gone(String text) ->
          reply.say(Text.quote(text, 200) + " is not in the page.");
      case PageResult.Resized(Size size) ->
          step.did("The viewport is " + size + ".", "Resized to " + size);
      case PageResult.Connected(boolean online) ->
          step.did(
              step.tabId() + (online ? " is online." : " is offline."),
              online ? "Went online" : "Went offline");
      case PageResult.Mocked(int rules) ->
          did(rules == 0 ? "Lifted the mocks" : "Set " + Text.count(rules, "mock"));
      case PageResult.HeadersAdded(List<String> names, String origin) ->
          did(
              names.isEmpty()
                  ? "Lifted the added headers"
                  : "Added " + String.join(", ", names) + " to requests to " + origin);
      case PageResult.SignedOut _ ->
          step.did(
              "Emptied the cookies and storage, and reloaded.", "Emptied the cookies and storage");
    }
  }

  private void did(String words) {
    step.did(words + ".", words);
  }

  private void didAt(String report, String plain, Spot spot, String remark) {
    step.did(
        report + " " + spot + "." + remark, plain + " " + spot.name(), spot.target(), spot.point());
  }

  private void typed(PageResult.Typed typed) {
    String what =
        typed.password()
            ? "a password"
            : typed.text() instanceof String text ? Text.quote(text, 50) : "text";
    didAt(
        typed.entry().readback() == PageResult.Readback.CONSUMED
            ? "Sent the text to"
            : "Typed into",
        "Typed " + what + " into",
        typed.field(),
        remark(typed.entry(), "field"));
  }

  private static String remark(PageResult.Entry entry, String noun) {
    return switch (entry.readback()) {
      case KEPT -> "";
      case REFORMATTED -> " It shows " + Text.quote(entry.shown(), 200) + ".";
      case KEPT_WITH_OTHER_TEXT ->
          " It kept other text too, and shows " + Text.quote(entry.shown(), 200) + ".";
      case FIELD_REMOVED -> " The page then removed the " + noun + ".";
      case CONSUMED -> " It consumes its input, so that cannot be read back: check the effect.";
      case SHOWN_ELSEWHERE -> " The " + noun + " shows no value, but the page now shows that text.";
    };
  }

  private void scrolled(PageResult.Scrolled scrolled) {
    String words =
        scrolled.to() != scrolled.from()
            ? "Scrolled to " + scrolled.to() + " of " + scrolled.most() + " px."
            : scrolled.most() == 0
                ? "Did not move: there is nothing to scroll."
                : "Did not move: already at the " + (scrolled.from() == 0 ? "top." : "bottom.");
    step.did(
        words
            + (scrolled.box() == null
                ? ""
                : " That is the "
                    + scrolled.box()
                    + " under the pointer; hover elsewhere for the page."),
        "Scrolled " + (scrolled.way().matches("top|bottom") ? "to the " : "") + scrolled.way());
  }

  private void evaluated(@Nullable JsonNode given) {
    JsonNode value = requireNonNullElse(given, NullNode.instance);
    String text = Json.write(value);
    if (text.length() > Limits.READ_CHARACTERS * 2)
      value =
          TextNode.valueOf(
              Text.cutMiddle(
                  value.isTextual() ? value.asText() : text,
                  Limits.READ_CHARACTERS * 2,
                  "Return less."));
    step.reply().fields().set("value", value);
    if (given == null) step.reply().say("The script ran.");
    else if (text.length() <= 500) step.reply().say("Value: " + text);
    else step.reply().say("The script's value follows.").block(Json.write(value));
    step.record("Ran a script");
  }

  private void read(PageResult.TextRead read) {
    Reply reply = step.reply().output(read.text());
    int to = read.from() + read.text().length();
    if (to < read.total())
      reply.say(
          "Characters "
              + read.from()
              + " to "
              + to
              + " of "
              + read.total()
              + ". Go on with \"offset\": "
              + to
              + ".");
    if (read.total() == 0) reply.say("There is no text.");
    if (!step.step().has(Script.class)) reply.fields().put("value", read.text());
  }
}
