package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies files to a page. */
public record Upload(
    @Doc(
            value =
                "Supplies files to into: a file input, hidden or not, or a control that asks for files.",
            brief = "File paths",
            on = Kind.BROWSER)
        List<String> upload,
    @SameAs(Type.class) @Nullable String into)
    implements PageOperation {
  @Override
  public String describe() {
    return "upload " + Text.count(upload.size(), "file");
  }

  @Override
  public void validate(Step step) {
    Type.requireOneUserOfInto(step);
  }

  @Override
  public List<Need> needs() {
    return upload.stream().<Need>map(Need.File::new).toList();
  }
}
