package dev.sidedesk.page.chromium;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Point;
import dev.sidedesk.client.Spawn;
import java.util.function.BiConsumer;

/**
 * Spreads a mouse wheel's notches over frames, as a browser does. DevTools itself scrolls by each
 * distance at once.
 */
final class Glide {
  private static final long FRAME_MILLIS = 16;

  /** The share of the remaining distance that a frame covers. */
  private static final double SHARE = 0.35;

  private static final double SHORTEST_STEP = 8;

  /** Takes the pointer's place, and the distance as a point. */
  private final BiConsumer<Point, Point> wheel;

  private Point at = new Point(0, 0);
  private double right;
  private double down;
  private boolean running;

  Glide(BiConsumer<Point, Point> wheel) {
    this.wheel = wheel;
  }

  /** Adds to the distance that is still to go. It does not wait. */
  synchronized void add(Point pointer, double moreRight, double moreDown) {
    at = pointer;
    right += moreRight;
    down += moreDown;
    if (!running) Thread.startVirtualThread(this::run);
    running = true;
  }

  private void run() {
    try {
      while (true) {
        long began = System.nanoTime();
        Point step;
        Point pointer;
        synchronized (this) {
          running = right != 0 || down != 0;
          if (!running) return;
          pointer = at;
          step = new Point(stepOf(right), stepOf(down));
          right -= step.x();
          down -= step.y();
        }
        wheel.accept(pointer, step);
        Spawn.pause(Math.max(0, FRAME_MILLIS - (System.nanoTime() - began) / 1_000_000));
      }
    } catch (Failure busyOrGone) {
      synchronized (this) {
        right = 0;
        down = 0;
        running = false;
      }
    }
  }

  private static double stepOf(double distance) {
    double length = Math.abs(distance);
    return Math.copySign(
        Math.min(length, Math.max(SHORTEST_STEP, Math.rint(length * SHARE))), distance);
  }
}
