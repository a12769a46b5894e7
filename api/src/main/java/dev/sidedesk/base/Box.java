package dev.sidedesk.base;

/** A rectangle in CSS pixels. */
public record Box(double x, double y, double width, double height) {

  public Box moved(double right, double down) {
    return new Box(x + right, y + down, width, height);
  }

  public Box grown(double margin) {
    return new Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  }

  /** This box clipped to an area at 0,0. Its width or height is 0 or less if it lies outside. */
  public Box within(double right, double bottom) {
    double left = Math.max(0, Math.floor(x));
    double top = Math.max(0, Math.floor(y));
    return new Box(
        left,
        top,
        Math.min(right, Math.ceil(x + width)) - left,
        Math.min(bottom, Math.ceil(y + height)) - top);
  }

  public boolean isEmpty() {
    return width < 1 || height < 1;
  }

  public Point center() {
    return new Point(x + width / 2, y + height / 2);
  }
}
