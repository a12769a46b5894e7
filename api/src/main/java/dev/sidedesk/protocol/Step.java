package dev.sidedesk.protocol;

import dev.sidedesk.operation.Click;
import dev.sidedesk.operation.Drag;
import dev.sidedesk.operation.Emulate;
import dev.sidedesk.operation.Find;
import dev.sidedesk.operation.Focus;
import dev.sidedesk.operation.Go;
import dev.sidedesk.operation.Hover;
import dev.sidedesk.operation.Input;
import dev.sidedesk.operation.Keys;
import dev.sidedesk.operation.Launch;
import dev.sidedesk.operation.Navigate;
import dev.sidedesk.operation.Operation;
import dev.sidedesk.operation.PursueGoal;
import dev.sidedesk.operation.Read;
import dev.sidedesk.operation.ReadLog;
import dev.sidedesk.operation.Run;
import dev.sidedesk.operation.Script;
import dev.sidedesk.operation.Scroll;
import dev.sidedesk.operation.Select;
import dev.sidedesk.operation.SetClipboard;
import dev.sidedesk.operation.SetSize;
import dev.sidedesk.operation.StepSettings;
import dev.sidedesk.operation.Type;
import dev.sidedesk.operation.Upload;
import dev.sidedesk.operation.Wait;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to do in one tab, in the form that was first released. Its components are frozen: the desk
 * parses a call into {@link Operation}s, and newer fields exist only there.
 */
@Released("Each field takes its description from its operation.")
public record Step(
    @SameAs(SetSize.class) @Nullable String size,
    @SameAs(Navigate.class) @Nullable String url,
    @SameAs(Go.class) @Nullable String go,
    @SameAs(Emulate.class) @Nullable String engine,
    @SameAs(Emulate.class) @Nullable String colorScheme,
    @SameAs(Emulate.class) @Nullable Boolean mobile,
    @SameAs(Launch.class) @Nullable String launch,
    @SameAs(Focus.class) @Nullable String focus,
    @SameAs(SetClipboard.class) @Nullable String clipboard,
    @SameAs(Hover.class) @Nullable String hover,
    @SameAs(Click.class) @Nullable String click,
    @SameAs(Click.class) @Nullable String button,
    @SameAs(Click.class) @Nullable Integer count,
    @SameAs(Click.class) List<String> modifiers,
    @SameAs(Click.class) @Nullable String at,
    @SameAs(Drag.class) @Nullable String drag,
    @SameAs(Drag.class) @Nullable String to,
    @SameAs(Scroll.class) @Nullable String scroll,
    @SameAs(Type.class) @Nullable String type,
    @SameAs(Type.class) @Nullable String into,
    @SameAs(Type.class) boolean append,
    @SameAs(Select.class) List<String> select,
    @SameAs(Upload.class) List<String> upload,
    @SameAs(Input.class) @Nullable String input,
    @SameAs(Run.class) @Nullable String run,
    @SameAs(Keys.class) List<String> keys,
    @SameAs(Script.class) @Nullable String script,
    @SameAs(PursueGoal.class) @Nullable String goal,
    @SameAs(PursueGoal.class) Map<String, String> values,
    @SameAs(StepSettings.class) @Nullable String dialog,
    @SameAs(StepSettings.class) @Nullable String dialogText,
    @SameAs(Wait.class) @Nullable String waitFor,
    @SameAs(Wait.class) @Nullable String waitGone,
    @SameAs(Wait.class) @Nullable String waitMatch,
    @SameAs(Wait.class) @Nullable String waitUrl,
    @SameAs(StepSettings.class) @Nullable Double timeout,
    @SameAs(Read.class) @Nullable String read,
    @SameAs(Read.class) @Nullable Integer offset,
    @SameAs(Find.class) @Nullable String find,
    @SameAs(ReadLog.class) @Nullable String log,
    @SameAs(StepSettings.class) @Nullable String snapshot,
    @SameAs(StepSettings.class) List<Step> steps) {

  /** What {@code launch} takes for whichever terminal program a desktop has. */
  public static final String ANY_TERMINAL = Launch.ANY_TERMINAL;

  /** A step that only looks. */
  public static final Step LOOK = Binder.bind(Step.class, Json.object());

  private static final Set<String> SETTINGS =
      Set.of("steps", "timeout", "snapshot", "dialog", "dialog_text", "engine", "values");

  /** Whether this step and its own steps leave the tab as it was. */
  public boolean onlyLooks() {
    return Fields.given(this).stream().allMatch(field -> field.doc().looks())
        && steps.stream().allMatch(Step::onlyLooks);
  }

  /** Whether this step itself, its {@code steps} aside, acts, waits or reads. */
  public boolean doesSomething() {
    return Fields.given(this).stream().anyMatch(field -> !SETTINGS.contains(field.name()));
  }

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
    return Binder.bind(
        Step.class,
        Fields.json(this)
            .retain(
                Fields.given(this).stream()
                    .filter(
                        field -> field.name().equals("timeout") || field.doc().looks() == looking)
                    .map(Fields.Field::name)
                    .toList()));
  }
}
