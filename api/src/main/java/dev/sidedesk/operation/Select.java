package dev.sidedesk.operation;

import dev.sidedesk.protocol.Doc;
import dev.sidedesk.protocol.Kind;
import dev.sidedesk.protocol.SameAs;
import dev.sidedesk.protocol.Text;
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
  public void validate(ParsedStep step) {
    Type.requireOneUserOfInto(step);
  }
}
