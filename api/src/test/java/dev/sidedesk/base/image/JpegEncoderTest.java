package dev.sidedesk.base.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JpegEncoderTest {
  @ParameterizedTest
  @CsvSource({"1,1", "17,128", "33,129", "2000,130", "1280,800", "7,2000", "391,1283"})
  void aPictureIsAsTrueAndAsSmallAsTheJdksOwn(int width, int height) throws IOException {
    Random random = new Random(width);
    // A part of a larger picture, as a cropped screenshot is.
    BufferedImage image =
        new BufferedImage(width + 5, height + 3, BufferedImage.TYPE_INT_RGB)
            .getSubimage(5, 3, width, height);
    List<IntBinaryOperator> paints =
        List.of(
            (_, _) -> random.nextInt(),
            (_, _) -> random.nextBoolean() ? 0 : 0xFFFFFF,
            (x, y) -> (x + y) % 2 == 0 ? 0 : 0xFFFFFF,
            (x, y) -> (x / 8 + y / 8) % 2 == 0 ? 0 : 0xFFFFFF,
            (x, y) -> (x / 16 + y / 16) % 2 == 0 ? 0x0000FF : 0xFFFF00,
            (x, y) -> (x / 8) * 0x3A1F57 + (y / 8) * 0x175B2D,
            (x, y) -> (x / 37) * 0x3A1F57 + (y / 21) * 0x175B2D,
            (x, y) -> x % 29 == 3 && y % 13 == 7 ? 0xD6146E : 0xFAFAFA,
            (x, y) -> ((x / 8) << 16) | ((y / 8) << 8) | ((x + y) / 16));
    for (IntBinaryOperator paint : paints) {
      for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) image.setRGB(x, y, paint.applyAsInt(x, y));
      byte[] ours = JpegEncoder.encode(image);
      byte[] theirs = byTheJdk(image);

      BufferedImage read = Pictures.decode(ours);
      assertThat(List.of(read.getWidth(), read.getHeight())).containsExactly(width, height);
      assertThat(error(image, read)).isLessThan(error(image, Pictures.decode(theirs)) * 1.02 + 1);
      assertThat(ours.length).isLessThan(theirs.length * 11 / 10 + 100);
    }
  }

  /** The root of the mean square, in levels of a channel. */
  private static double error(BufferedImage wanted, BufferedImage got) {
    int[] a = pixels(wanted);
    int[] b = pixels(got);
    double sum = 0;
    for (int at = 0; at < a.length; at++)
      for (int shift = 0; shift < 24; shift += 8)
        sum += Math.pow(((a[at] >> shift) & 255) - ((b[at] >> shift) & 255), 2);
    return Math.sqrt(sum / a.length / 3);
  }

  private static int[] pixels(BufferedImage image) {
    return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
  }

  private static byte[] byTheJdk(BufferedImage image) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageWriteParam quality = writer.getDefaultWriteParam();
      quality.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      quality.setCompressionQuality(0.85f);
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), quality);
    }
    return bytes.toByteArray();
  }
}
