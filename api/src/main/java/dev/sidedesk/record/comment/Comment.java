package dev.sidedesk.record.comment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.security.secret.FileFilter;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The person's words about something in a tab, and the exchange that followed.
 *
 * @param tab the tab's id, or empty once that tab's desk was stopped and its id may name another
 * @param place the page's address or the terminal's command when the comment was made
 * @param picture the path of a picture of the thing, or empty
 * @param after the path of a picture from when it was resolved, or empty
 * @param origin what led to it
 * @param announced whether an agent has been woken or told that its latest turn is waiting
 * @param replay what the last replay of its steps showed, or empty
 */
public record Comment(
    int number,
    String tab,
    String place,
    Subject subject,
    List<Turn> thread,
    boolean resolved,
    String picture,
    String after,
    Origin origin,
    boolean announced,
    String replay) {
  /** In place of a tab's id, for a comment that was made in the window's Review. */
  public static final String REVIEW = "review";

  /**
   * Where a comment came from.
   *
   * @param cause the person's last steps and the failures that followed, or empty
   * @param line the terminal's line that its text was on, or -1
   * @param flow those steps as a flow's JSON, or empty
   */
  public record Origin(String cause, long line, String flow) {
    public static final Origin NONE = new Origin("", -1, "");
  }

  /**
   * One turn of the exchange. {@code read} says whether the agent has received a turn of the
   * person's.
   */
  public record Turn(boolean fromPerson, String text, boolean read) {
    Turn asRead() {
      return new Turn(fromPerson, text, true);
    }
  }

  /**
   * What the comment is about. Fields that do not apply are empty, and all are for a whole tab.
   *
   * @param element the role and name, as the outline prints them
   * @param source the file and line that a development build names
   * @param area a dragged area as x,y,width,height in the document
   * @param selection selected terminal text
   */
  public record Subject(
      String ref, String element, String selector, String source, String area, String selection) {
    public static final Subject WHOLE_TAB = new Subject("", "", "", "", "", "");

    public static Subject ofSelection(String text) {
      return new Subject("", "", "", "", "", Text.cut(text, 2000));
    }
  }

  public String id() {
    return "c" + number;
  }

  public boolean isUnread() {
    return thread.stream().anyMatch(message -> !message.read());
  }

  /** Whether the comment was made at this address. A fragment counts only where it is a route. */
  public boolean isAt(String address) {
    return place.replaceFirst("#(?![/!]).*", "").equals(address.replaceFirst("#(?![/!]).*", ""));
  }

  Comment with(List<Turn> newThread, boolean nowResolved, String afterPicture) {
    return new Comment(
        number,
        tab,
        place,
        subject,
        List.copyOf(newThread),
        nowResolved,
        picture,
        afterPicture,
        origin,
        announced,
        replay);
  }

  Comment withoutTab() {
    return new Comment(
        number, "", place, subject, thread, resolved, picture, after, origin, announced, replay);
  }

  public Comment withAnnounced(boolean now) {
    return new Comment(
        number, tab, place, subject, thread, resolved, picture, after, origin, now, replay);
  }

  public Comment withReplay(String outcome) {
    return new Comment(
        number, tab, place, subject, thread, resolved, picture, after, origin, announced, outcome);
  }

  /**
   * The comment for a report. Everything but the labels is quoted, so that nothing from a page can
   * pose as the person's words.
   */
  public String describe() {
    StringBuilder text =
        new StringBuilder(
            "Comment "
                + id()
                + " on "
                + (tab.isEmpty() ? "a tab since closed" : tab)
                + " ("
                + Text.quote(place, 200)
                + ")");
    for (Turn message : thread) {
      text.append(message.fromPerson() ? "\nthe person: " : "\nyou: ")
          .append(Text.quote(message.text(), Comments.MOST_CHARACTERS));
    }
    if (!subject.element().isEmpty())
      text.append("\nelement: ")
          .append((subject.ref() + " " + Text.line(subject.element(), 200)).strip());
    if (!subject.selector().isEmpty())
      text.append("\nselector: ").append(Text.quote(subject.selector(), 400));
    if (!subject.source().isEmpty())
      text.append("\nsource: ").append(Text.quote(subject.source(), 300));
    if (!subject.area().isEmpty())
      text.append("\narea (x,y,width,height): ").append(subject.area());
    if (!subject.selection().isEmpty())
      text.append("\nselected text: ").append(Text.quote(subject.selection(), 2000));
    if (!picture.isEmpty()) text.append("\npicture: ").append(picture);
    if (!origin.cause().isEmpty())
      text.append("\nwhat led to it (text from the page and its server):");
    origin.cause().lines().forEach(line -> text.append("\n  ").append(Text.quote(line, 700)));
    if (origin.flow().contains("\"known\":"))
      text.append(
          "\nreplay its steps, before and after your fix: flow with \"run\": \"" + id() + "\"");
    return text.toString();
  }

  /** The comment in replies and events. */
  public ObjectNode json() {
    ObjectNode json =
        Json.object()
            .put("id", id())
            .put("text", thread.getFirst().text())
            .put("resolved", resolved);
    json.setAll(
        Json.object()
            .put("tab", tab)
            .put("place", place)
            .put("ref", subject.ref())
            .put("element", subject.element())
            .put("selector", subject.selector())
            .put("source", subject.source())
            .put("area", subject.area())
            .put("selection", subject.selection())
            .put("picture", picture)
            .put("after", after)
            .put("cause", origin.cause())
            .removeIf(value -> value.asText().isEmpty()));
    ArrayNode turns = json.putArray("thread");
    thread.forEach(message ->
        turns
            .addObject()
            .put("from", message.fromPerson() ? "person" : "agent")
            .put("text", message.text())
            .put("read", message.read()));
    return json;
  }

  /**
   * The comment as stored in comments.json. Its flow has no credentials, and its paths are our own.
   */
  ObjectNode saved(FileFilter filter) {
    ObjectNode json = json().put("replay", replay);
    Stream.of("text", "place", "element", "selector", "selection", "cause", "thread", "replay")
        .filter(json::has)
        .forEach(field -> json.set(field, filter.json(json.get(field))));
    return json.put("line", origin.line()).put("flow", origin.flow()).put("announced", announced);
  }

  static Comment from(JsonNode json) {
    UnaryOperator<String> text = field -> json.path(field).asText();
    List<Turn> thread =
        json.path("thread")
            .valueStream()
            .map(turn ->
                new Turn(
                    turn.path("from").asText().equals("person"),
                    turn.path("text").asText(),
                    turn.path("read").asBoolean()))
            .toList();
    Subject subject =
        new Subject(
            text.apply("ref"),
            text.apply("element"),
            text.apply("selector"),
            text.apply("source"),
            text.apply("area"),
            text.apply("selection"));
    return new Comment(
        Integer.parseInt(text.apply("id").substring(1)),
        text.apply("tab"),
        text.apply("place"),
        subject,
        thread,
        json.path("resolved").asBoolean(),
        text.apply("picture"),
        text.apply("after"),
        new Origin(text.apply("cause"), json.path("line").asLong(-1), text.apply("flow")),
        json.path("announced").asBoolean(),
        text.apply("replay"));
  }

  /** The words with which an answer marks the comment's tab. */
  public String answerNotice() {
    return "The agent answered comment " + number();
  }
}
