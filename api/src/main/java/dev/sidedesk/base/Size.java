package dev.sidedesk.base;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A width and a height, in pixels or in cells. */
public record Size(int width, int height) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(\\d{1,6})\\s*[xX×*,]\\s*(\\d{1,6})\\s*");

  public static Size parse(String text) {
    Matcher match = FORM.matcher(text);
    if (!match.matches())
      throw Failure.malformed(
          "\"size\" is WIDTHxHEIGHT, such as \"390x844\", not " + Text.quote(text, 40) + ".");
    return new Size(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
  }

  /** Returns this size if it is in range, and otherwise throws a failure that names the range. */
  public Size within(Size least, Size most, String what) {
    if (width < least.width
        || height < least.height
        || width > most.width
        || height > most.height) {
      throw Failure.limit(what + " can be from " + least + " to " + most + ", not " + this + ".");
    }
    return this;
  }

  @Override
  public String toString() {
    return width + "x" + height;
  }
}
