package dev.sidedesk.workflow.flow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Text;
import dev.sidedesk.call.operation.Binder;
import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Fields;
import dev.sidedesk.page.handler.Dates;
import dev.sidedesk.page.script.Targets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An element as a flow names it; saved.js makes and finds these. In texts, * stands for anything.
 *
 * @param row the first words of the row or item around it
 * @param nth its place, from 1, among exactly {@code of} that look the same
 * @param added for a part of an item that the flow itself added, the end of the list that it went
 *     to
 * @param frame selectors of its frames' elements, the outermost first, for an exported test
 * @param placeholder whether its name is its placeholder, which tools read differently
 * @param widget how an exported test must work it
 */
public record SavedTarget(
    @Doc("") @Nullable String role,
    @Doc("") @Nullable String name,
    @Doc("") @Nullable String text,
    @Doc("") @Nullable String css,
    @Doc("") @Nullable String row,
    @Doc("") @Nullable String rowRole,
    @Doc("") @Nullable Integer nth,
    @Doc("") @Nullable Integer of,
    @Doc(
            value = "",
            choices = {"first", "last"})
        @Nullable String added,
    @Doc("") List<String> frame,
    @Doc("") @Nullable Boolean placeholder,
    @Doc(
            value = "",
            choices = {
              "select",
              "editor",
              "slider",
              "file",
              "date",
              "time",
              "datetime-local",
              "month",
              "week"
            })
        @Nullable String widget) {
  static SavedTarget of(ObjectNode json) {
    SavedTarget target = Binder.bind(SavedTarget.class, json);
    if (target.role == null && target.text == null && target.css == null)
      throw Failure.malformed("A target needs \"role\", \"text\" or \"css\".");
    if ((target.nth == null) != (target.of == null)
        || (target.nth != null && (target.nth < 1 || target.nth > requireNonNull(target.of))))
      throw Failure.malformed("\"nth\" counts from 1 to \"of\".");
    return target;
  }

  /** What a widget holds once it has taken the text: a date's field has one spelling. */
  static String valueIn(String widget, String text) {
    return widget.matches("date|time|datetime-local|month|week") && !text.contains("{{")
        ? Dates.normalise(widget, text)
        : text;
  }

  /** As a call's TARGET. */
  String target() {
    return Targets.SAVED + Json.write(Fields.json(this));
  }

  @Override
  public String toString() {
    String own =
        role != null
            ? role + (name != null ? " " + Text.quote(name, 60) : css != null ? " " + css : "")
            : text != null ? Text.quote(text, 60) : Text.line("" + css, 80);
    return own
        + (row == null ? "" : " beside " + Text.quote(row, 40))
        + (nth == null ? "" : " (" + nth + " of " + of + ")");
  }
}
