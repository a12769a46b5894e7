package dev.sidedesk.ui.terminal;

import dev.sidedesk.terminal.screen.CellStyle;
import dev.sidedesk.terminal.screen.ScreenFrame;
import dev.sidedesk.terminal.screen.ScreenLine;
import dev.sidedesk.ui.look.Look;
import dev.sidedesk.ui.look.SymbolLabel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontPosture;
import javafx.scene.text.FontWeight;

/** Draws a terminal's frames on a canvas, repainting only the rows that differ from the last. */
public final class Painter {
  private record PaintedRow(
      ScreenLine line,
      int selectedFrom,
      int selectedTo,
      int linkFrom,
      int linkTo,
      int cursor,
      int cursorShape) {
    boolean looksLike(PaintedRow other) {
      return line.looksLike(other.line)
          && new PaintedRow(
                  other.line, selectedFrom, selectedTo, linkFrom, linkTo, cursor, cursorShape)
              .equals(other);
    }
  }

  private static final int HOLLOW = -1;

  private Canvas canvas = new Canvas();
  private final List<PaintedRow> drawn = new ArrayList<>();
  private final Map<List<Color>, Color> legible = new HashMap<>();
  private List<Font> fonts = List.of();
  private Font emoji = Font.getDefault();
  private Palette palette = Palette.current();
  private double cellWidth;
  private double cellHeight;
  private double baseline;
  private boolean reversed;
  private long rowsPainted;

  public Painter(double fontSize) {
    setFontSize(fontSize);
  }

  public Canvas canvas() {
    return canvas;
  }

  /**
   * Takes a blank canvas of the same size, since one that has been shown never frees its pixels.
   */
  void replaceCanvas() {
    canvas = new Canvas(canvas.getWidth(), canvas.getHeight());
    drawn.clear();
  }

  double cellWidth() {
    return cellWidth;
  }

  double cellHeight() {
    return cellHeight;
  }

  /** How many rows have been drawn, ever. */
  public long rowsPainted() {
    return rowsPainted;
  }

  public Color background() {
    return palette.color(0, palette.background());
  }

  void setFontSize(double size) {
    String family =
        Look.settings().get().font().isEmpty() ? Look.MONOSPACED : Look.settings().get().font();
    javafx.scene.text.Text sample = new javafx.scene.text.Text("m");
    sample.setFont(Font.font(family, 1000));
    double advance = sample.getLayoutBounds().getWidth() / 1000;
    // Cells of whole pixels keep lines and backgrounds seamless.
    cellWidth = Math.round(size * advance);
    double exact = cellWidth / advance;
    emoji = Font.font(SymbolLabel.EMOJI_FONT, exact * 0.95);
    cellHeight = Math.round(exact * 1.36);
    baseline = Math.round(exact * 1.04);
    fonts = new ArrayList<>();
    for (FontPosture posture : List.of(FontPosture.REGULAR, FontPosture.ITALIC))
      for (FontWeight weight : List.of(FontWeight.NORMAL, FontWeight.BOLD))
        fonts.add(Font.font(family, weight, posture, exact));
    drawn.clear();
  }

  /** Draws a frame with no selection, as for a preview. */
  public void paint(ScreenFrame frame) {
    paint(frame, TextRange.NONE, TextRange.NONE, false);
  }

  void paint(ScreenFrame frame, TextRange selection, TextRange link, boolean focused) {
    int columns = frame.columns();
    double width = columns * cellWidth;
    double height = frame.lines().size() * cellHeight;
    if (width != canvas.getWidth()
        || height != canvas.getHeight()
        || !palette.equals(Palette.current())
        || reversed != frame.reversed()) drawn.clear();
    canvas.setWidth(width);
    canvas.setHeight(height);
    palette = Palette.current();
    reversed = frame.reversed();
    // Clearing all of it also drops the commands that a canvas keeps until it is next shown.
    if (drawn.isEmpty()) canvas.getGraphicsContext2D().clearRect(0, 0, width, height);
    for (int y = 0; y < frame.lines().size(); y++) {
      long number = frame.first() + y;
      boolean cursor = y == frame.cursorRow();
      PaintedRow row =
          new PaintedRow(
              frame.lines().get(y),
              selection.startOn(number),
              selection.endOn(number),
              link.startOn(number),
              link.endOn(number),
              cursor ? frame.cursorColumn() : -1,
              !cursor ? 0 : focused ? frame.cursorShape() : HOLLOW);
      if (y < drawn.size() && row.looksLike(drawn.get(y))) continue;
      if (y < drawn.size()) drawn.set(y, row);
      else drawn.add(row);
      paintRow(row, y * cellHeight, columns);
      rowsPainted++;
    }
  }

  private Color[] colors(PaintedRow row, int x) {
    long style = row.line().style(x);
    Color ink = palette.color(CellStyle.foreground(style), palette.foreground());
    Color paper = palette.paper(style);
    boolean swapped =
        ((style & CellStyle.INVERSE) != 0)
            ^ reversed
            ^ (x == row.cursor() && row.cursorShape() >= 0 && row.cursorShape() <= 2);
    Color[] both = swapped ? new Color[] {paper, ink} : new Color[] {ink, paper};
    int code = row.line().code(x);
    // Blocks and separators are meant to match their neighbours.
    if (code > ' ' && !(code >= 0x2500 && code <= 0x259F) && !Symbols.isSeparator(code)) {
      if (legible.size() > 2000) legible.clear();
      both[0] =
          legible.computeIfAbsent(List.of(both), pair -> Palette.legible(pair.get(0), pair.get(1)));
    }
    if ((style & CellStyle.DIM) != 0) both[0] = both[0].interpolate(both[1], 0.4);
    if (x >= row.selectedFrom() && x < row.selectedTo())
      both[1] = both[1].interpolate(Color.web("#6f7bf0"), 0.4);
    return both;
  }

  private void paintRow(PaintedRow row, double top, int columns) {
    GraphicsContext pen = canvas.getGraphicsContext2D();
    ScreenLine line = row.line();
    Color[][] colors = new Color[columns][];
    for (int x = 0; x < columns; x++)
      colors[x] = x > 0 && line.code(x) == ScreenLine.TAIL ? colors[x - 1] : colors(row, x);
    for (int x = 0, end = 0; x < columns; x = end) {
      while (end < columns && colors[end][1].equals(colors[x][1])) end++;
      pen.setFill(colors[x][1]);
      pen.fillRect(x * cellWidth, top, (end - x) * cellWidth, cellHeight);
    }
    for (int x = 0, end; x < Math.min(columns, line.length()); x = end) {
      long style = line.style(x);
      end = x + 1;
      // Runs of ASCII go out as one. Anything else may come from another font, and is placed by
      // itself.
      while (isPlain(line, x)
          && end < columns
          && isPlain(line, end)
          && line.style(end) == style
          && colors[end][0].equals(colors[x][0])) end++;
      if (line.code(end) == ScreenLine.TAIL) end++;
      if ((style & CellStyle.HIDDEN) != 0) continue;
      double left = x * cellWidth;
      double width = (end - x) * cellWidth;
      pen.setFill(colors[x][0]);
      pen.setFont(
          fonts.get(
              ((style & CellStyle.BOLD) != 0 ? 1 : 0) + ((style & CellStyle.ITALIC) != 0 ? 2 : 0)));
      if (isPlain(line, x) && !line.hasMarks(x))
        pen.fillText(line.text(x, end), left, top + baseline);
      else if (line.code(x) > 0) drawSymbol(pen, line.code(x), line.cell(x), left, top, width);
      decorate(pen, style, left, top, width);
    }
    pen.setFill(palette.color(0, palette.foreground()));
    if (row.linkTo() > row.linkFrom())
      pen.fillRect(
          row.linkFrom() * cellWidth,
          top + baseline + 2,
          (Math.min(columns, row.linkTo()) - row.linkFrom()) * cellWidth,
          1);
    if (row.cursor() < 0) return;
    double left = row.cursor() * cellWidth;
    if (row.cursorShape() == HOLLOW) {
      pen.setStroke(pen.getFill());
      pen.setLineWidth(1);
      pen.strokeRect(left + 0.5, top + 0.5, cellWidth - 1, cellHeight - 1);
    } else if (row.cursorShape() >= 5) pen.fillRect(left, top, 2, cellHeight);
    else if (row.cursorShape() >= 3) pen.fillRect(left, top + cellHeight - 2, cellWidth, 2);
  }

  private void drawSymbol(
      GraphicsContext pen, int code, String cell, double left, double top, double width) {
    if (BoxDrawing.draw(pen, code, left, top, cellWidth, cellHeight)
        || Symbols.draw(pen, code, left, top, cellWidth, cellHeight)) return;
    boolean pictured = SymbolLabel.isEmoji(code);
    if (pictured) pen.setFont(emoji);
    pen.fillText(
        pictured ? Character.toString(code) : cell.replaceAll("[\\uFE0E\\uFE0F]", ""),
        left,
        top + baseline,
        width + (pictured ? 3 : 1));
  }

  private static boolean isPlain(ScreenLine line, int x) {
    return line.code(x) >= ' ' && line.code(x) < 0x7F && !line.hasMarks(x);
  }

  private void decorate(GraphicsContext pen, long style, double left, double top, double width) {
    if ((style & CellStyle.CURLY) != 0) {
      for (int x = 0; x < width; x += 2)
        pen.fillRect(left + x, top + baseline + 1 + (x / 2) % 2, 2, 1);
    } else if ((style & CellStyle.UNDERLINE) != 0) pen.fillRect(left, top + baseline + 1, width, 1);
    if ((style & CellStyle.DOUBLE) != 0) pen.fillRect(left, top + baseline + 3, width, 1);
    if ((style & CellStyle.STRIKE) != 0)
      pen.fillRect(left, top + Math.round(cellHeight * 0.55), width, 1);
    if ((style & CellStyle.OVERLINE) != 0) pen.fillRect(left, top, width, 1);
  }
}
