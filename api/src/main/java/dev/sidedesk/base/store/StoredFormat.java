package dev.sidedesk.base.store;

import static dev.sidedesk.base.JsonShape.BOOLEAN;
import static dev.sidedesk.base.JsonShape.COUNT;
import static dev.sidedesk.base.JsonShape.NUMBER;
import static dev.sidedesk.base.JsonShape.PATH;
import static dev.sidedesk.base.JsonShape.TEXT;
import static dev.sidedesk.base.JsonShape.listOf;
import static dev.sidedesk.base.JsonShape.mapOf;
import static dev.sidedesk.base.JsonShape.matching;
import static dev.sidedesk.base.JsonShape.object;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sidedesk.base.JsonShape;
import dev.sidedesk.base.Limits;
import java.util.Map;
import java.util.Objects;

/**
 * The version and shape of each JSON file that Sidedesk stores. Their readers rely on the shapes,
 * so a field that is read belongs here.
 */
public record StoredFormat(int version, JsonShape shape) {
  private static final Map<String, Character> ID_PREFIXES =
      Map.of("browser", 'w', "terminal", 't', "desktop", 'd');

  private static final JsonShape TAB =
      object()
          .needs(matching("[wtd]\\d{1,9}"), "tab")
          .needs(matching("browser|terminal|desktop"), "kind")
          .may(TEXT, "name", "url", "title", "shell", "command", "vnc", "container", "image")
          .may(listOf(TEXT), "agents")
          .may(PATH, "folder", "engine")
          .may(TEXT, "session", "attention")
          .may(matching("\\d{1,6}x\\d{1,6}"), "size")
          .may(matching("light|dark"), "color_scheme")
          .may(COUNT, "refs")
          .may(
              object()
                  .may(listOf(object()), "rules")
                  .may(BOOLEAN, "offline")
                  .may(TEXT, "origin", "credentials"),
              "network")
          .may(BOOLEAN, "auto", "mobile", "copied", "mocked", "replay")
          // Without its session or its mocks, a tab would come back as another user or reach the
          // real server.
          .whole()
          .and(tab ->
              Objects.equals(
                  ID_PREFIXES.get(tab.path("kind").asText()), tab.path("tab").asText().charAt(0)));

  private static final JsonShape OWNER =
      object()
          .needs(TEXT, "name")
          .needs(PATH, "root")
          .may(TEXT, "reason")
          .may(mapOf(COUNT), "counts")
          .may(BOOLEAN, "kept", "folded", "shown")
          .may(
              object()
                  .needs(listOf(listOf(TEXT)), "columns")
                  .may(TEXT, "current")
                  .may(listOf(NUMBER).whole(), "widths", "heights"),
              "layout")
          .may(listOf(TAB, "tab").and(tabs -> tabs.size() <= Limits.TABS), "tabs");

  private static final JsonShape TURN =
      object().needs(matching("person|agent"), "from").needs(TEXT, "text").may(BOOLEAN, "read");

  private static final JsonShape COMMENT =
      object()
          .needs(matching("c[1-9]\\d{0,8}"), "id")
          .needs(
              listOf(TURN)
                  .whole()
                  .and(thread -> thread.path(0).path("from").asText().equals("person")),
              "thread")
          .may(
              TEXT,
              "text",
              "tab",
              "place",
              "ref",
              "element",
              "selector",
              "source",
              "selection",
              "cause",
              "flow",
              "replay")
          .may(matching("(-?[\\d.]+(,-?[\\d.]+){3})?"), "area")
          .may(PATH, "picture", "after")
          .may(NUMBER, "line")
          .may(BOOLEAN, "resolved", "announced");

  private static final JsonShape LIMIT = matching("OPEN|READ_ONLY|PAUSED|STOPPED");

  public static final StoredFormat TABS =
      new StoredFormat(1, object().may(TEXT, "reason").may(listOf(OWNER, "name"), "owners"));
  public static final StoredFormat RETIRED_OWNER = new StoredFormat(1, OWNER);
  public static final StoredFormat RECENT =
      new StoredFormat(1, object().may(listOf(PATH), "folders"));
  public static final StoredFormat WINDOW =
      new StoredFormat(
          1,
          object()
              .may(listOf(NUMBER).whole().and(box -> box.size() == 4), "window", "preview")
              .may(BOOLEAN, "pinned", "sidebar_hidden"));
  public static final StoredFormat ACTIVITY =
      new StoredFormat(
          1,
          object()
              .may(
                  listOf(
                      object()
                          .needs(NUMBER, "time")
                          .needs(TEXT, "words", "why")
                          .needs(BOOLEAN, "failed")),
                  "rows")
              .may(
                  mapOf(
                      object()
                          .needs(NUMBER, "time")
                          .needs(BOOLEAN, "passed")
                          .needs(COUNT, "failed_step")),
                  "flows"));

  public static final StoredFormat COMMENTS =
      new StoredFormat(1, object().may(COUNT, "last").may(listOf(COMMENT, "id"), "comments"));
  public static final StoredFormat SITES =
      new StoredFormat(
          1,
          object()
              .may(
                  mapOf(
                      listOf(PATH.and(path -> path.asText().startsWith("/")))
                          .whole()
                          .and(paths -> paths.size() == 3)),
                  "sites")
              .may(listOf(PATH), "opened"));
  public static final StoredFormat COOKIES =
      new StoredFormat(
          1,
          object()
              .may(
                  listOf(
                      object()
                          .needs(matching("\\w+://.+"), "from")
                          .needs(TEXT, "cookie")
                          .may(TEXT, "path", "topSite")
                          .may(BOOLEAN, "crossSite")
                          .whole()),
                  "cookies"));
  public static final StoredFormat CARRIED =
      new StoredFormat(1, object().may(mapOf(mapOf(TEXT)), "origins"));
  public static final StoredFormat TAB_CREDENTIALS =
      new StoredFormat(1, object().may(mapOf(TEXT), "values"));
  public static final StoredFormat SESSION_STORAGE =
      new StoredFormat(
          1, object().needs(matching("https?://.+"), "origin").may(TEXT, "local", "data"));
  public static final StoredFormat ENGINES =
      new StoredFormat(1, object().may(matching("|auto|webview|chromium"), "engine"));
  public static final StoredFormat KNOWN_PAGES =
      new StoredFormat(
          1,
          object()
              .may(
                  listOf(
                      object()
                          .needs(matching("https?://.+"), "url")
                          .needs(TEXT, "server", "session", "engine")
                          .whole()),
                  "pages"));
  public static final StoredFormat BASELINE =
      new StoredFormat(
          1,
          object()
              .needs(NUMBER, "time", "status")
              .needs(BOOLEAN, "trusted")
              .needs(TEXT, "markup")
              .needs(listOf(TEXT), "errors", "files")
              .needs(
                  listOf(
                      object()
                          .needs(TEXT, "size", "pixels")
                          .needs(listOf(TEXT), "text", "styles")
                          .needs(listOf(object().needs(TEXT, "key", "text")), "faults")),
                  "views")
              .whole());
  public static final StoredFormat REVIEWED =
      new StoredFormat(1, object().needs(NUMBER, "time").needs(TEXT, "commit").whole());
  public static final StoredFormat VERIFICATION =
      new StoredFormat(
          1,
          object()
              .needs(matching("passed|incomplete|failed"), "verdict")
              .needs(NUMBER, "time")
              .needs(TEXT, "next", "base", "proof")
              .needs(listOf(TEXT), "unmeasured", "notes")
              .needs(listOf(object().needs(TEXT, "path", "state")), "edits")
              .needs(listOf(object().needs(TEXT, "name", "state", "text")), "flows")
              .needs(listOf(object().needs(TEXT, "path").needs(listOf(COUNT), "lines")), "unrun")
              .needs(
                  listOf(
                      object()
                          .needs(TEXT, "path", "step", "tab")
                          .needs(NUMBER, "time")
                          .needs(listOf(COUNT), "lines")),
                  "ran")
              .needs(
                  listOf(
                      object()
                          .needs(TEXT, "url", "key")
                          .needs(BOOLEAN, "changed", "compared")
                          .needs(listOf(TEXT), "errors", "faults", "added", "removed", "doubts")
                          .needs(
                              listOf(
                                  object()
                                      .needs(TEXT, "size")
                                      .needs(
                                          listOf(
                                              object().needs(NUMBER, "x", "y", "width", "height")),
                                          "regions")),
                              "pictures")),
                  "pages")
              .whole());
  public static final StoredFormat DESKTOP =
      new StoredFormat(1, object().may(BOOLEAN, "acknowledged"));

  /** Whole, since leaving out a damaged limit would lift it. */
  public static final StoredFormat CONTROL =
      new StoredFormat(1, object().needs(LIMIT, "project").may(mapOf(LIMIT), "tabs").whole());

  /** A secret or the model's key. Without its site it could be typed anywhere. */
  public static final StoredFormat SECRET =
      new StoredFormat(
          1,
          object()
              .needs(TEXT.and(value -> !value.asText().isEmpty()), "value")
              .needs(TEXT, "site"));

  public static final StoredFormat JOURNAL_LINE =
      new StoredFormat(
          1,
          object()
              .needs(BOOLEAN, "ok")
              .needs(TEXT, "text")
              .needs(object(), "request")
              .may(TEXT, "time", "tab")
              .may(PATH, "path")
              .may(NUMBER, "exit_code"));

  boolean isVersionOf(JsonNode json) {
    return json.path("version").isInt() && json.path("version").intValue() == version;
  }

  /** Whether the JSON is of this version, and sound in every part. */
  public boolean fits(JsonNode json) {
    return isVersionOf(json) && shape.fits(json);
  }
}
