package dev.sidedesk.call;

import dev.sidedesk.call.operation.Doc;
import dev.sidedesk.call.operation.Names;
import dev.sidedesk.call.operation.Step;
import org.jspecify.annotations.Nullable;

/** The {@code screenshot} action. */
@Doc(
    value =
        "Takes a fresh JPEG of a page or a desktop and returns its path. A terminal answers with its screen.",
    example = "{\"action\":\"screenshot\",\"tab\":\"w1\",\"full\":true}")
public record ScreenshotRequest(
    @Doc(Request.TAB) String tab,
    @Doc(
            value = "Crops to the element that this CSS selector matches.",
            brief = "Crop to this CSS selector")
        @Nullable String selector,
    @Doc(value = "Crops to a TARGET.", brief = "Crop to this TARGET") @Nullable String target,
    @Doc(value = "Takes the whole page, in tiles where it is long.", brief = "Whole page")
        boolean full,
    @Doc(value = "Draws the refs on the picture.", brief = "Draw the refs") boolean marks,
    @Doc("Returns the JPEG's bytes in image, as base64.") boolean inline,
    @Doc(
            value = "Keeps the picture under this name, for compare.",
            brief = "Keep it under this name")
        @Nullable String name,
    @Doc(
            value =
                "Holds the picture against a kept one. changed is the share of pixels that differ, and the text names the regions.",
            brief = "Say what differs from this kept one")
        @Nullable String compare,
    @Doc("Also writes it to this .png or .jpg file.") @Nullable String out,
    @Doc(
            value = "Lets out replace a file that Sidedesk did not write.",
            brief = "Replace another's file")
        boolean force)
    implements Request {
  @Override
  public boolean onlyLooks() {
    return out == null;
  }

  @Override
  public void validate() {
    Step.require(
        (selector == null ? 0 : 1) + (target == null ? 0 : 1) + (full ? 1 : 0) <= 1,
        "Give only one of \"selector\", \"target\" and \"full\".");
    Names.check("name", name);
    Names.check("compare", compare);
    Step.require(
        out == null || out.matches("(?i).+\\.(png|jpe?g)"), "\"out\" must end in .png or .jpg.");
  }
}
