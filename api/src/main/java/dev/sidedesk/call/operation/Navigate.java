package dev.sidedesk.call.operation;

import dev.sidedesk.base.Text;
import java.util.List;

/** Loads an address. */
public record Navigate(
    @Doc(
            value = "Navigates to an address, localhost:3000, or a project file or folder.",
            brief = "Address, localhost:3000, or project file",
            on = Kind.BROWSER)
        String url)
    implements PageOperation {
  @Override
  public String describe() {
    return "open " + Text.line(url.replaceFirst("//[^/]*@", "//"), 60);
  }

  @Override
  public List<Need> needs() {
    return List.of(new Need.Url(url));
  }
}
