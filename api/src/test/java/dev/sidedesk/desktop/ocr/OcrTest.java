package dev.sidedesk.desktop.ocr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidedesk.call.Caller;
import dev.sidedesk.tab.Call;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OcrTest {
  @Test
  void lettersOfEverySizeAreReadInOrderAndInPlace() {
    BufferedImage screen = new BufferedImage(1280, 800, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = screen.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    List<String> texts = List.of("Small print", "Headline", "Loading all", "FAILED", "The end");
    int[] sizes = {15, 60, 110, 220, 15};
    int baseline = 0;
    for (int i = 0; i < sizes.length; i++) {
      baseline += sizes[i] + 50;
      pen.setFont(new Font(Font.SANS_SERIF, Font.BOLD, sizes[i]));
      pen.drawString(texts.get(i), 60, baseline);
    }
    List<Ocr.TextLine> lines =
        Ocr.read(screen, System.getenv(), new Call(Caller.of(Path.of(""), "o", null, Map.of())));
    assertThat(lines).extracting(Ocr.TextLine::text).isEqualTo(texts);
    assertThat(lines.get(3).middle().y()).isBetween(450.0, 645.0);
  }
}
