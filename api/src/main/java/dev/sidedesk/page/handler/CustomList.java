package dev.sidedesk.page.handler;

import dev.sidedesk.base.Deadline;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Text;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A list of the page's own making, used as a person would: open it, filter or scroll, click, and
 * look at what it shows.
 */
final class CustomList {
  private record Option(String ref, String label, boolean disabled, boolean chosen) {}

  /**
   * The popup as it is drawn now.
   *
   * @param exact whether the matches have the whole text, and not only a part
   * @param several whether it takes several options, so that a click on a chosen one would undo it
   * @param filter the ref of the field that filters it
   */
  private record Popup(
      boolean open,
      List<String> labels,
      boolean exact,
      List<Option> matches,
      boolean several,
      @Nullable String filter) {}

  /**
   * After a pick. {@code marked} says that the option is marked as chosen, and {@code shows} that
   * the list shows it as its value.
   */
  private record Outcome(boolean open, boolean marked, boolean shows, List<String> shown) {}

  private final PageContext context;
  private final Field field;
  private final SequencedSet<String> seen = new LinkedHashSet<>();
  private @Nullable Field filter;
  private PageResult.Readback readback = PageResult.Readback.KEPT;

  CustomList(PageContext context, Field field) {
    this.context = context;
    this.field = field;
  }

  /** What the list showed after the last choice. */
  PageResult.Readback readback() {
    return readback;
  }

  /** Returns the option's label. */
  String pick(String wanted) {
    field.run("beginChoice", Json.object());
    filter = null;
    try {
      Popup popup = open(wanted);
      if (!popup.exact()) popup = search(wanted, popup);
      Option option = only(wanted, popup);
      if (!(option.chosen() && popup.several())) click(option);
      verify(option);
      return option.label();
    } catch (Failure failure) {
      if (failure.is(
              ErrorCode.NOT_FOUND,
              ErrorCode.AMBIGUOUS,
              ErrorCode.DISABLED,
              ErrorCode.NOT_KEPT,
              ErrorCode.COVERED)
          && !close()) throw failure.withMessage(failure.getMessage() + " The list is still open.");
      throw failure;
    }
  }

  private Popup look(String wanted) {
    Popup popup = field.call("choices", Json.object().put("wanted", wanted), Popup.class);
    if (filter == null) seen.addAll(popup.labels());
    return popup;
  }

  private Popup lookUntil(String wanted, double seconds, Predicate<Popup> enough) {
    Deadline deadline = context.step().deadline().atMost(seconds);
    for (Popup popup = look(wanted); ; popup = look(wanted)) {
      if (enough.test(popup) || deadline.passed()) return popup;
      context.deadline().sleep(40);
    }
  }

  private Popup open(String wanted) {
    Popup popup = look(wanted);
    if (popup.open()) return popup;
    ActionSettler settler = context.beginAction();
    new Pointer(context).clickInto(field.aim(context.step()));
    settler.await();
    popup = lookUntil(wanted, 0.3, Popup::open);
    if (popup.open() || popup.filter() != null) return popup;
    press("ArrowDown");
    return lookUntil(wanted, 0.5, Popup::open);
  }

  private void press(String key) {
    ActionSettler settler = context.beginAction();
    context.input().press(new Key(key, 0));
    settler.await();
  }

  private Popup search(String wanted, Popup first) {
    Popup popup = first;
    if (first.filter() instanceof String ref) {
      filter = Field.find(context, ref, false);
      ActionSettler settler = context.beginAction();
      new Pointer(context).focus(filter);
      new TextEntry(context, filter, settler).enter(wanted, wanted, false, "");
      settler.await();
      popup = lookUntil(wanted, 1, now -> !now.matches().isEmpty());
      if (popup.exact()) return popup;
    }
    // A virtual list draws only the options in view.
    Set<String> partial = new LinkedHashSet<>();
    ActionSettler settler = context.beginAction();
    Deadline deadline = context.step().deadline();
    boolean scrolled = false;
    for (boolean top = true; scroll(top, settler) || top; top = false) {
      if (deadline.passed())
        throw new Failure(
            ErrorCode.NOT_FOUND,
            Text.quote(wanted, 100)
                + " was not among the first "
                + seen.size()
                + " options of "
                + field
                + " after "
                + deadline
                + ". Give a longer \"timeout\".");
      popup = look(wanted);
      if (popup.exact()) return popup;
      popup.matches().forEach(option -> partial.add(option.label()));
      scrolled = !top;
    }
    if (partial.size() > 1) throw ambiguous(wanted, partial);
    return partial.isEmpty() || !scrolled
        ? popup
        : search(
            partial.iterator().next(), new Popup(true, List.of(), false, List.of(), false, null));
  }

  private boolean scroll(boolean top, ActionSettler settler) {
    boolean moved = field.call("scrollChoices", Json.object().put("top", top), Boolean.class);
    if (moved) {
      context.deadline().sleep(20);
      settler.rendered();
    }
    return moved;
  }

  private Option only(String wanted, Popup popup) {
    if (popup.matches().size() > 1)
      throw ambiguous(wanted, popup.matches().stream().map(Option::label).toList());
    if (popup.matches().isEmpty())
      throw new Failure(
          ErrorCode.NOT_FOUND,
          seen.isEmpty()
              ? field + " showed no list with " + Text.quote(wanted, 100) + " when it was clicked."
              : field
                  + " has no option "
                  + Text.quote(wanted, 100)
                  + ". It has "
                  + listed(seen)
                  + ".");
    Option option = popup.matches().getFirst();
    if (option.disabled())
      throw new Failure(
          ErrorCode.DISABLED, "The option " + Text.quote(option.label(), 100) + " is disabled.");
    return option;
  }

  private static Failure ambiguous(String wanted, Collection<String> labels) {
    return new Failure(
        ErrorCode.AMBIGUOUS,
        Text.quote(wanted, 100) + " matches several options: " + listed(labels) + ".");
  }

  private static String listed(Collection<String> labels) {
    return labels.stream()
            .limit(30)
            .map(label -> Text.quote(label, 60))
            .collect(Collectors.joining(", "))
        + (labels.size() > 30 ? ", and " + (labels.size() - 30) + " more" : "");
  }

  private void click(Option option) {
    try {
      clickRef(option.ref());
    } catch (Failure failure) {
      // A virtual list may draw its options anew at any scroll event.
      if (!failure.is(ErrorCode.STALE_REF)) throw failure;
      clickRef(only(option.label(), look(option.label())).ref());
    }
  }

  private void clickRef(String ref) {
    context.frames().run(field.element().frame(), "noteOption", Json.object().put("ref", ref));
    new Pointer(context).clickQuietly(ref);
  }

  private Optional<Outcome> outcome(String label) {
    return context
        .frames()
        .unlessRemoved(
            field.element().frame(),
            "chosen",
            field.element().arguments().put("label", label),
            Outcome.class);
  }

  private void verify(Option option) {
    if (!(outcome(option.label()).orElse(null) instanceof Outcome outcome)) {
      readback = PageResult.Readback.FIELD_REMOVED;
      return;
    }
    // A filter that is still open shows only what we typed.
    boolean kept =
        (outcome.shows()
                && !(outcome.open()
                    && filter != null
                    && filter.contents().filter(held -> !held.value().isEmpty()).isPresent()))
            || (outcome.marked()
                && (outcome.open()
                    || outcome.shown().isEmpty()
                    || field.element().target().role().equals("listbox"))
                && field.kind() != Field.Kind.SELECT);
    if (!kept && outcome.shown().isEmpty() && field.isEchoed(option.label()))
      readback = PageResult.Readback.SHOWN_ELSEWHERE;
    else if (!kept)
      throw new Failure(
          ErrorCode.NOT_KEPT,
          Text.quote(option.label(), 100)
              + " was clicked, but "
              + field
              + " shows "
              + (outcome.shown().isEmpty()
                  ? "nothing"
                  : Text.quote(String.join(" ", outcome.shown()), 200))
              + ".");
    if (outcome.open()) {
      filter = null;
      close();
    }
  }

  /** Escape goes only to an open list, since it would otherwise close the dialog around it. */
  private boolean close() {
    if (filter != null && filter.contents().filter(held -> !held.value().isEmpty()).isPresent()) {
      filter.focus(false);
      press("Backspace");
    }
    if (isOpen()) {
      field.run("focusList", Json.object());
      press("Escape");
    }
    if (isOpen() && field.contents().isPresent()) {
      ActionSettler settler = context.beginAction();
      new Pointer(context).clickInto(field.aim(context.step()));
      settler.await();
    }
    return !isOpen();
  }

  private boolean isOpen() {
    return outcome("").filter(Outcome::open).isPresent();
  }
}
