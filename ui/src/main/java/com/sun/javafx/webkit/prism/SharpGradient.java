package com.sun.javafx.webkit.prism;

import com.sun.javafx.geom.transform.BaseTransform;
import com.sun.prism.paint.Color;
import com.sun.prism.paint.Gradient;
import com.sun.prism.paint.LinearGradient;
import com.sun.prism.paint.RadialGradient;
import com.sun.prism.paint.Stop;
import java.util.List;
import java.util.function.IntBinaryOperator;

/**
 * The colour at each pixel of a gradient with hard stops. The software pipeline has 256 steps for a
 * whole gradient, which blurs stripes and loses a grid's lines.
 */
final class SharpGradient implements IntBinaryOperator {
  private final Gradient gradient;
  private final BaseTransform fromPixels;
  private final float[] offsets;
  private final int[] colours;

  /** The stop that ended the last pixel's span, which is most often this pixel's too. */
  private int next;

  SharpGradient(Gradient gradient, BaseTransform fromPixels) {
    this.gradient = gradient;
    this.fromPixels = fromPixels;
    List<Stop> stops = gradient.getStops();
    offsets = new float[stops.size()];
    for (int i = 0; i < offsets.length; i++) offsets[i] = stops.get(i).getOffset();
    colours = stops.stream().map(Stop::getColor).mapToInt(Color::getIntArgbPre).toArray();
  }

  /** Whether a gradient has stops too close for the pipeline, and a form that this class draws. */
  static boolean suits(Gradient gradient) {
    if (gradient.getSpreadMethod() != Gradient.PAD
        || (gradient instanceof RadialGradient radial && radial.getFocusDistance() != 0))
      return false;
    List<Stop> stops = gradient.getStops();
    for (int i = 1; i < stops.size(); i++)
      if (stops.get(i).getOffset() - stops.get(i - 1).getOffset() < 1 / 64f) return true;
    return false;
  }

  @Override
  public int applyAsInt(int column, int row) {
    double x =
        fromPixels.getMxx() * (column + .5)
            + fromPixels.getMxy() * (row + .5)
            + fromPixels.getMxt();
    double y =
        fromPixels.getMyx() * (column + .5)
            + fromPixels.getMyy() * (row + .5)
            + fromPixels.getMyt();
    double offset = offsetAt(x, y);
    while (next > 0 && offsets[next - 1] > offset) next--;
    while (next < offsets.length && offsets[next] <= offset) next++;
    if (next == 0 || next == offsets.length) return colours[Math.max(0, next - 1)];
    return Backdrop.mix(
        colours[next - 1],
        colours[next],
        (int) (255 * (offset - offsets[next - 1]) / (offsets[next] - offsets[next - 1])));
  }

  private double offsetAt(double x, double y) {
    if (gradient instanceof RadialGradient radial) {
      double dx = x - radial.getCenterX();
      double dy = y - radial.getCenterY();
      return Math.sqrt(dx * dx + dy * dy) / radial.getRadius();
    }
    LinearGradient line = (LinearGradient) gradient;
    double dx = line.getX2() - line.getX1();
    double dy = line.getY2() - line.getY1();
    return ((x - line.getX1()) * dx + (y - line.getY1()) * dy) / (dx * dx + dy * dy);
  }
}
