package dev.sidedesk.base;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A place in a page's viewport, in CSS pixels. */
public record Point(double x, double y) {
  private static final Pattern FORM =
      Pattern.compile("\\s*(-?\\d{1,7}(?:\\.\\d+)?)\\s*,\\s*(-?\\d{1,7}(?:\\.\\d+)?)\\s*");

  public static Optional<Point> read(String text) {
    Matcher match = FORM.matcher(text);
    return match.matches()
        ? Optional.of(
            new Point(Double.parseDouble(match.group(1)), Double.parseDouble(match.group(2))))
        : Optional.empty();
  }

  public static Point parse(String text) {
    return read(text)
        .orElseThrow(() ->
            Failure.malformed(
                "A point is x,y, such as \"40,12\", not " + Text.quote(text, 40) + "."));
  }

  public Point plus(Point other) {
    return new Point(x + other.x, y + other.y);
  }

  @Override
  public String toString() {
    return Math.round(x) + "," + Math.round(y);
  }
}
