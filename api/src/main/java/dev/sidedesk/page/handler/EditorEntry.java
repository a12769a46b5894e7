package dev.sidedesk.page.handler;

import dev.sidedesk.base.Json;
import dev.sidedesk.base.Key;
import dev.sidedesk.base.Text;
import dev.sidedesk.client.Address;
import java.util.List;
import java.util.Optional;

/** Enters text in an editor that keeps a model of its own, and reads that back. */
record EditorEntry(PageContext context, Field field, ActionSettler settler) {
  private enum Method {
    PASTE,
    INSERT,
    KEYS
  }

  /** Tries the methods in turn, each only while the editor has shown no reaction. */
  void enter(String text, boolean append, String before) {
    TextEntry keys = new TextEntry(context, field, settler);
    // A code editor indents and closes brackets as it is typed in, but leaves a paste alone.
    boolean pastes = field.kind() == Field.Kind.CODE || text.length() > TextEntry.LONG_TEXT;
    for (Method method :
        pastes
            ? List.of(Method.PASTE, Method.INSERT, Method.KEYS)
            : List.of(Method.INSERT, Method.PASTE, Method.KEYS)) {
      field.focus(append);
      settler.rendered();
      // Editors keep a selection of their own, which follows their key bindings.
      press(
          append
              ? Address.MAC ? new Key("ArrowDown", Key.META) : new Key("End", Key.CTRL)
              : new Key("a", Key.SHORTCUT));
      if (text.isEmpty()) {
        if (!append) press(new Key("Backspace", 0));
        return;
      }
      boolean taken = false;
      switch (method) {
        case PASTE ->
            taken =
                context.input().change(field, "paste", Json.object().put("text", text)).asBoolean();
        case INSERT -> insert(text);
        case KEYS -> keys.typeKeys(text);
      }
      settler.rendered();
      String now = field.contentsIfKnown().map(Field.Contents::value).orElse(text);
      if (taken
          || !now.equals(before)
          || same(now, append ? before + text : text)
          || field.isEchoed(text)) return;
    }
  }

  private void press(Key key) {
    context.input().press(key);
    settler.rendered();
  }

  private void insert(String text) {
    if (field.traits().drawnByWidget()
        || (field.kind() == Field.Kind.CODE && !text.contains("\n"))) {
      context.input().insert(text);
    } else if (text.length() > TextEntry.LONG_TEXT) {
      context.input().change(field, "insertLong", Json.object().put("text", text));
    } else {
      for (String part : text.splitWithDelimiters("\n", -1)) {
        if (!part.isEmpty()) context.input().insert(part);
        settler.rendered();
      }
    }
  }

  private static boolean same(String one, String other) {
    return Text.squeeze(one).equals(Text.squeeze(other));
  }

  /** Throws unless the editor holds the text. */
  PageResult.Entry verify(String text, String wanted) {
    settler.await();
    if (!(field.contents().orElse(null) instanceof Field.Contents held)) {
      Optional<String> last = field.lastContents().map(Field.Contents::value);
      if (last.filter(each -> !Text.contains(each, text)).isPresent() && !field.isEchoed(text))
        throw KeptText.removed(context, field, wanted, last);
      return PageResult.Entry.of(PageResult.Readback.FIELD_REMOVED);
    }
    if (same(held.value(), wanted)) return PageResult.Entry.of(PageResult.Readback.KEPT);
    // It may draw only the lines in view, or add hints to them. What it copies is its model.
    press(new Key("a", Key.SHORTCUT));
    String model = field.call("copySelection", Json.object(), String.class);
    press(new Key("ArrowRight", 0));
    if (!model.isEmpty()
        && (same(model, wanted)
            || (!wanted.equals(text) && Text.squeeze(model).endsWith(Text.squeeze(text)))))
      return PageResult.Entry.of(PageResult.Readback.KEPT);
    if (model.isEmpty()
        && field.kind() == Field.Kind.CODE
        && !text.isBlank()
        && Text.contains(held.value(), text)
        && field.isEchoed(text))
      return new PageResult.Entry(PageResult.Readback.KEPT_WITH_OTHER_TEXT, held.value());
    if (held.value().isBlank() && field.isEchoed(text))
      return PageResult.Entry.of(PageResult.Readback.CONSUMED);
    throw KeptText.failure(context, field, wanted, model.isEmpty() ? held.value() : model);
  }
}
