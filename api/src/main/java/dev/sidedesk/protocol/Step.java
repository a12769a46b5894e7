package dev.sidedesk.protocol;

import static dev.sidedesk.protocol.Kind.BROWSER;
import static dev.sidedesk.protocol.Kind.DESKTOP;
import static dev.sidedesk.protocol.Kind.TERMINAL;

import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What to do in one tab: the fields that {@code open} and {@code interact} share. */
public record Step(
    @Doc(
            value =
                "The viewport as WIDTHxHEIGHT, such as 390x844; columns by rows for a terminal.",
            brief = "390x844; COLSxROWS in a terminal")
        @Nullable String size,
    @Doc(
            value = "Navigates to an address, localhost:3000, or a project file or folder.",
            brief = "Address, localhost:3000, or project file",
            on = BROWSER)
        @Nullable String url,
    @Doc(
            value = "Goes through the tab's history.",
            choices = {"back", "forward", "reload"},
            on = BROWSER)
        @Nullable String go,
    @Doc(
            value =
                "The page's engine. Moving a tab to the other keeps its address and cookies. Chromium has WebAssembly, WebGL, IndexedDB, Web Crypto and service workers.",
            choices = {"webview", "chromium"},
            on = BROWSER)
        @Nullable String engine,
    @Doc(
            value = "The colour scheme that the page is told of. Chromium only.",
            choices = {"light", "dark"},
            on = BROWSER)
        @Nullable String colorScheme,
    @Doc(
            value = "Emulates a phone: its viewport, touch support and user agent. Chromium only.",
            on = BROWSER)
        @Nullable Boolean mobile,
    @Doc(
            value =
                "Starts a program on the desktop, as a shell line, and waits for its window. \"terminal\" stands for any terminal.",
            brief = "Desktop: command",
            on = DESKTOP)
        @Nullable String launch,
    @Doc(
            value = "Raises a window and gives it the keyboard, by its id or a part of its title.",
            brief = "Desktop: window",
            on = DESKTOP)
        @Nullable String focus,
    @Doc(
            value =
                "Text for the desktop's own clipboard, set before typing and keys; true reads the clipboard after them.",
            on = DESKTOP)
        @Nullable String clipboard,
    @Doc(
            value = "Moves the pointer over a TARGET.",
            brief = "TARGET",
            on = {BROWSER, DESKTOP})
        @Nullable String hover,
    @Doc(
            value =
                "Clicks a TARGET, after scrolling it into view and checking what is under the pointer.",
            brief = "TARGET",
            on = {BROWSER, DESKTOP})
        @Nullable String click,
    @Doc(
            value = "The button to click with. Default left.",
            choices = {"left", "middle", "right"},
            on = {BROWSER, DESKTOP})
        @Nullable String button,
    @Doc(
            value = "2 for a double click, 3 for a triple.",
            brief = "2: double click",
            on = {BROWSER, DESKTOP})
        @Nullable Integer count,
    @Doc(
            value = "Keys held during the click: Shift, Ctrl, Alt, Meta.",
            on = {BROWSER, DESKTOP})
        List<String> modifiers,
    @Doc(
            value = "A point inside the target, as x,y from its top left corner.",
            brief = "x,y inside the target",
            on = BROWSER)
        @Nullable String at,
    @Doc(
            value = "Drags a TARGET to the one in to.",
            brief = "TARGET",
            on = {BROWSER, DESKTOP})
        @Nullable String drag,
    @Doc(
            value = "The TARGET that drag ends on.",
            brief = "TARGET to drop on",
            on = {BROWSER, DESKTOP})
        @Nullable String to,
    @Doc(
            value = "Scrolls to a TARGET, or up, down, top or bottom.",
            brief = "TARGET, up, down, top or bottom",
            on = {BROWSER, DESKTOP})
        @Nullable String scroll,
    @Doc(
            value =
                "Replaces the text of the field in into (default: the focused one), and checks that it stuck. Dates and times may be in any everyday spelling. {{secret:NAME}} stands for a saved secret. On a desktop it types at the cursor.",
            brief = "Replaces a field's text",
            on = {BROWSER, DESKTOP})
        @Nullable String type,
    @Doc(
            value = "The TARGET of type, select or upload.",
            brief = "TARGET of type, select, upload",
            on = BROWSER)
        @Nullable String into,
    @Doc(value = "Adds to the field's text instead of replacing it.", on = BROWSER) boolean append,
    @Doc(
            value = "Picks an option by label or value in into; several in a multiple list.",
            brief = "Option's label or value",
            on = BROWSER)
        List<String> select,
    @Doc(
            value =
                "Supplies files to into: a file input, hidden or not, or a control that asks for files.",
            brief = "File paths",
            on = BROWSER)
        List<String> upload,
    @Doc(
            value = "Types text into the terminal; \\n is Enter.",
            brief = "Terminal: types text; \\n is Enter",
            on = TERMINAL)
        @Nullable String input,
    @Doc(
            value =
                "Enters a command at the shell's prompt, waits for its end, and returns output and exit_code.",
            brief = "Terminal: runs a command at the prompt; returns output and exit code",
            on = TERMINAL)
        @Nullable String run,
    @Doc(
            value = "Presses keys in order, such as [\"Tab\", \"Enter\", \"Ctrl+C\"].",
            brief = "Such as [\"Enter\",\"Ctrl+C\"]")
        List<String> keys,
    @Doc(
            value =
                "Evaluates JavaScript as a console does. The last statement's value, awaited, is value.",
            brief = "JavaScript; returns the last value",
            on = BROWSER)
        @Nullable String script,
    @Doc(
            value =
                "Hands routine steps to a small model, in words that say when it is done. It pays or deletes only if the words ask for that.",
            brief = "Routine steps for a small model; say when it is done",
            on = {BROWSER, TERMINAL})
        @Nullable String goal,
    @Doc(
            value = "The only texts that a goal may type, by name. The model sees the names alone.",
            brief = "Texts that goal may type, by name")
        Map<String, String> values,
    @Doc(
            value = "How to answer the dialogs that this call raises. Default dismiss.",
            choices = {"accept", "dismiss"},
            on = BROWSER)
        @Nullable String dialog,
    @Doc(value = "The answer to a prompt dialog; implies accept.", on = BROWSER)
        @Nullable String dialogText,
    @Doc(
            value =
                "Waits until this text is there. After terminal input, only what is printed later counts, never the echo.",
            brief = "Text to wait for",
            looks = true)
        @Nullable String waitFor,
    @Doc(value = "Waits until this text is gone.", looks = true) @Nullable String waitGone,
    @Doc(value = "Waits until this regular expression matches.", brief = "Regex", looks = true)
        @Nullable String waitMatch,
    @Doc(
            value =
                "Waits until the page's address, or one that the terminal printed, contains this.",
            on = {BROWSER, TERMINAL},
            looks = true)
        @Nullable String waitUrl,
    @Doc(
            value = "Seconds that a wait may take. Default 10; 120 for run and goal.",
            brief = "Seconds",
            looks = true)
        @Nullable Double timeout,
    @Doc(
            value =
                "true reads the page as Markdown, the terminal's scrollback, or the desktop by OCR; a TARGET reads that part of the page.",
            brief = "\"true\" or a TARGET: text as Markdown; scrollback",
            looks = true)
        @Nullable String read,
    @Doc(value = "Where read goes on: a character for a page, a line for a terminal.", looks = true)
        @Nullable Integer offset,
    @Doc(
            value =
                "Returns only the outline or scrollback lines that contain this text, with their context.",
            brief = "Only the lines with this text",
            looks = true)
        @Nullable String find,
    @Doc(
            value =
                "Lists recent console or network entries, or gives one request's headers and body by its id.",
            brief = "console, network, or a request's id",
            on = BROWSER,
            looks = true)
        @Nullable String log,
    @Doc(
            value =
                "How much of the snapshot to return. Default: all of a small one, the changes of a large one.",
            choices = {"full", "diff", "none"},
            looks = true)
        @Nullable String snapshot,
    @Doc(
            value =
                "Several steps to run in order, each with these same fields. Stops at the first failure and names it.",
            brief = "Several steps with these same fields; stops at the first failure",
            looks = true)
        List<Step> steps) {

  /** What {@code launch} takes for whichever terminal program a desktop has. */
  public static final String ANY_TERMINAL = "terminal";

  /** A step that only looks. */
  public static final Step LOOK = Binder.bind(Step.class, Json.object());

  /** Whether this step and its own steps leave the tab as it was. */
  public boolean onlyLooks() {
    return Fields.given(this).stream().allMatch(field -> field.doc().looks())
        && steps.stream().allMatch(Step::onlyLooks);
  }

  /** Whether this step itself, its {@code steps} aside, acts, waits or reads. */
  public boolean doesSomething() {
    return Fields.given(this).stream().anyMatch(field -> !SETTINGS.contains(field.name()));
  }

  private static final Set<String> SETTINGS =
      Set.of("steps", "timeout", "snapshot", "dialog", "dialog_text", "engine", "values");

  public boolean waits() {
    return waitFor != null || waitGone != null || waitMatch != null || waitUrl != null;
  }

  public boolean reads() {
    return read != null && !read.equalsIgnoreCase("false");
  }

  /** The TARGET to read, or null for everything. */
  public @Nullable String readTarget() {
    return "true".equalsIgnoreCase(read) ? null : read;
  }

  /** This step with only the fields that look, or only those that act. Both keep the timeout. */
  public Step only(boolean looking) {
    RecordComponent[] parts = Step.class.getRecordComponents();
    Object[] kept = new Object[parts.length];
    try {
      for (int i = 0; i < parts.length; i++) {
        boolean keeps =
            parts[i].getName().equals("timeout")
                || parts[i].getAnnotation(Doc.class).looks() == looking;
        kept[i] = parts[i].getAccessor().invoke(keeps ? this : LOOK);
      }
      return (Step) Step.class.getDeclaredConstructors()[0].newInstance(kept);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
