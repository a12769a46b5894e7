package dev.sidedesk.desktop.ocr;

import dev.sidedesk.base.Box;
import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Point;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.os.Programs;
import dev.sidedesk.base.os.Subprocess;
import dev.sidedesk.tab.Call;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads a screen with Tesseract. */
public final class Ocr {
  /** Screens have about a third of the resolution that Tesseract was trained on. */
  private static final int ZOOM = 2;

  /**
   * The strokes of letters from about this height pass for background, so those are read from a
   * smaller picture.
   */
  private static final int LARGE_PIXELS = 40;

  private static final int SHRINK = 5;

  record Word(String text, Box box, double confidence) {}

  /** Words that stand side by side. */
  public record TextLine(List<Word> words) {
    public String text() {
      return Text.join(" ", words, Word::text);
    }

    /** The middle of each place where the line shows this text. */
    public List<Point> places(String wanted) {
      String whole = folded(text());
      String part = folded(wanted);
      List<Point> places = new ArrayList<>();
      for (int at = whole.indexOf(part);
          at >= 0 && !part.isEmpty();
          at = whole.indexOf(part, at + part.length())) places.add(place(at + part.length() / 2.0));
      return places;
    }

    /** Where a count of characters, spaces aside, ends. */
    Point place(double characters) {
      double left = characters;
      for (Word word : words) {
        int length = folded(word.text()).length();
        if (left <= length)
          return new Point(
              word.box().x() + word.box().width() * left / Math.max(1, length),
              word.box().y() + word.box().height() / 2);
        left -= length;
      }
      return place(0);
    }

    boolean isLarge() {
      return words.stream().anyMatch(word -> word.box().height() >= LARGE_PIXELS)
          && words.stream().allMatch(word -> word.confidence() >= 80);
    }

    public Point middle() {
      return place(folded(text()).length() / 2.0);
    }
  }

  private Ocr() {}

  /**
   * The text without what OCR cannot tell apart: spacing, case, kinds of quote, and look-alikes.
   */
  public static String folded(String text) {
    return Text.squeeze(text)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[il|]", "1")
        .replace('o', '0')
        .replaceAll("[‘’`“”\"]", "'")
        .replaceAll("[—–]", "-");
  }

  /** The screen's lines of text, from the top. */
  public static List<TextLine> read(BufferedImage screen, Map<String, String> env, Call call) {
    List<TextLine> large =
        read(shrunk(screen), SHRINK, env, call).stream().filter(TextLine::isLarge).toList();
    List<TextLine> lines = new ArrayList<>(read(without(large, screen), 1, env, call));
    for (TextLine line : large)
      lines.add(
          (int)
              lines.stream()
                  .takeWhile(each -> each.middle().y() < line.middle().y() + LARGE_PIXELS)
                  .count(),
          line);
    return lines;
  }

  /**
   * The screen with these lines painted over, since their fragments would spoil the lines around
   * them.
   */
  private static BufferedImage without(List<TextLine> lines, BufferedImage screen) {
    if (lines.isEmpty()) return screen;
    BufferedImage rest =
        new BufferedImage(screen.getWidth(), screen.getHeight(), BufferedImage.TYPE_INT_RGB);
    screen.copyData(rest.getRaster());
    lines.forEach(line ->
        line.words()
            .forEach(word ->
                OcrPreprocessor.eraseTallInk(
                    rest, word.box().grown(2 * SHRINK), LARGE_PIXELS / 2)));
    return rest;
  }

  private static BufferedImage shrunk(BufferedImage screen) {
    BufferedImage small =
        new BufferedImage(
            Math.max(1, screen.getWidth() / SHRINK),
            Math.max(1, screen.getHeight() / SHRINK),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = small.createGraphics();
    pen.drawImage(
        screen.getScaledInstance(small.getWidth(), small.getHeight(), Image.SCALE_AREA_AVERAGING),
        0,
        0,
        null);
    pen.dispose();
    return small;
  }

  /** Reads a picture of which each pixel stands for {@code scale} of the screen's. */
  private static List<TextLine> read(
      BufferedImage screen, int scale, Map<String, String> env, Call call) {
    Path program =
        Programs.findFirst(env, "tesseract")
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NO_PROGRAM,
                    "Reading a desktop needs Tesseract. Install it (Debian: sudo apt-get install tesseract-ocr; macOS: brew install tesseract), or take a screenshot and click by x,y."));
    Map<String, String> single = new HashMap<>(env);
    // Its threads only get in each other's way.
    single.put("OMP_THREAD_LIMIT", "1");
    String table =
        new Subprocess(
                List.of(
                    program.toString(),
                    "stdin",
                    "stdout",
                    "--psm",
                    scale == 1 ? "6" : "11",
                    "--dpi",
                    "192",
                    "-c",
                    "tessedit_do_invert=0",
                    "-c",
                    "tessedit_create_tsv=1"),
                single,
                OcrPreprocessor.of(screen, ZOOM))
            .orFail(call.deadline().renewed(60), "Tesseract failed");
    List<TextLine> lines = new ArrayList<>();
    List<Word> words = new ArrayList<>();
    for (String row : table.lines().toList()) {
      String[] cells = row.split("\t", -1);
      boolean isWord = cells.length == 12 && cells[0].equals("5");
      Box box =
          isWord
              ? new Box(
                  Double.parseDouble(cells[6]) * scale / ZOOM,
                  Double.parseDouble(cells[7]) * scale / ZOOM,
                  Double.parseDouble(cells[8]) * scale / ZOOM,
                  Double.parseDouble(cells[9]) * scale / ZOOM)
              : null;
      if (!words.isEmpty()
          && (box == null
              || box.x() - words.getLast().box().x() - words.getLast().box().width()
                  > 60 * scale)) {
        lines.add(new TextLine(List.copyOf(words)));
        words.clear();
      }
      if (box != null && !cells[11].isBlank())
        words.add(new Word(cells[11].strip(), box, Double.parseDouble(cells[10])));
    }
    if (!words.isEmpty()) lines.add(new TextLine(words));
    // Icons come out as a few doubtful characters.
    lines.removeIf(line ->
        line.text().length() < 5 && line.words().stream().allMatch(word -> word.confidence() < 70));
    return lines;
  }
}
