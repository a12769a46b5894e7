package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks options in a list. */
public record Select(
    @Doc(
            value = "Picks an option by label or value in into; several in a multiple list.",
            brief = "Option's label or value",
            on = Kind.BROWSER)
        List<String> select,
    @SameAs(Type.class) @Nullable String into)
    implements PageOperation {
  @Override
  public String describe() {
    return "choose " + Text.line(String.join(", ", select), 60);
  }

  @Override
  public void validate(Step step) {
    Type.requireOneUserOfInto(step);
  }
}
