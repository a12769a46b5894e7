package dev.sidedesk.base.image;

import static java.util.Objects.requireNonNull;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where two pictures differ.
 *
 * @param share the part of the pixels that differ, counting those that only one picture has
 * @param regions the areas that differ, the largest first
 */
public record PictureDifference(double share, List<Rectangle> regions) {
  /** Differences closer than a cell are one region. */
  private static final int CELL = 12;

  /** A pixel that differs by less than this in every channel counts as unchanged. */
  private static final int TOLERANCE = 4;

  public static PictureDifference of(BufferedImage one, BufferedImage other) {
    int width = Math.max(one.getWidth(), other.getWidth());
    int height = Math.max(one.getHeight(), other.getHeight());
    Map<Point, Rectangle> cells = new HashMap<>();
    long changed = 0;
    for (int y = 0; y < height; y++) {
      int[] first = row(one, y);
      int[] second = row(other, y);
      for (int x = 0; x < width; x++) {
        if (x < first.length && x < second.length && isAlike(first[x], second[x])) continue;
        changed++;
        cells.merge(new Point(x / CELL, y / CELL), new Rectangle(x, y, 1, 1), Rectangle::union);
      }
    }
    List<Rectangle> regions = new ArrayList<>();
    for (Point cell : List.copyOf(cells.keySet()))
      if (cells.containsKey(cell)) regions.add(takeRegion(cells, cell));
    regions.sort(Comparator.comparingLong(region -> -(long) region.width * region.height));
    return new PictureDifference((double) changed / width / height, regions);
  }

  private static int[] row(BufferedImage image, int y) {
    return y < image.getHeight()
        ? image.getRGB(0, y, image.getWidth(), 1, null, 0, image.getWidth())
        : new int[0];
  }

  private static boolean isAlike(int one, int other) {
    for (int shift = 0; one != other && shift < 24; shift += 8)
      if (Math.abs((one >> shift & 255) - (other >> shift & 255)) >= TOLERANCE) return false;
    return true;
  }

  private static Rectangle takeRegion(Map<Point, Rectangle> cells, Point start) {
    Rectangle region = requireNonNull(cells.get(start));
    for (Deque<Point> left = new ArrayDeque<>(List.of(start)); !left.isEmpty(); ) {
      Point cell = left.pop();
      if (!(cells.remove(cell) instanceof Rectangle part)) continue;
      region = region.union(part);
      for (int i = 0; i < 9; i++) left.push(new Point(cell.x + i % 3 - 1, cell.y + i / 3 - 1));
    }
    return region;
  }
}
