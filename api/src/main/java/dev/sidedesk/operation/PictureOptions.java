package dev.sidedesk.operation;

import dev.sidedesk.protocol.Doc;
import org.jspecify.annotations.Nullable;

/** The later fields of {@code screenshot}. */
public record PictureOptions(
    @Doc(
            value = "Keeps the picture under this name, for compare.",
            brief = "Keep it under this name")
        @Nullable String name,
    @Doc(
            value =
                "Holds the picture against a kept one. changed is the share of pixels that differ, and the text names the regions.",
            brief = "Say what differs from this kept one")
        @Nullable String compare,
    @Doc("Also writes it to this .png or .jpg file.") @Nullable String out) {
  public static final PictureOptions NONE = new PictureOptions(null, null, null);

  PictureOptions validated() {
    Names.check("name", name);
    Names.check("compare", compare);
    ParsedStep.require(
        out == null || out.matches("(?i).+\\.(png|jpe?g)"), "\"out\" must end in .png or .jpg.");
    return this;
  }
}
