package dev.sidedesk.base.image;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A looping GIF in which each frame has only the rectangle that changed. */
public final class Gif {
  private static final String FORMAT = "javax_imageio_gif_image_1.0";
  private static final int HUNDREDTHS = 120;

  private Gif() {}

  public static byte[] of(List<BufferedImage> frames) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      Rectangle screen = new Rectangle(frames.getFirst().getWidth(), frames.getFirst().getHeight());
      for (int i = 0; i < frames.size(); i++) {
        BufferedImage frame = frames.get(i);
        Rectangle part =
            (i == 0
                    ? screen
                    : PictureDifference.of(frames.get(i - 1), frame).regions().stream()
                        .reduce(Rectangle::union)
                        .orElse(new Rectangle(1, 1)))
                .intersection(screen)
                .intersection(new Rectangle(frame.getWidth(), frame.getHeight()));
        if (part.isEmpty()) continue;
        BufferedImage cut = new BufferedImage(part.width, part.height, BufferedImage.TYPE_INT_RGB);
        cut.createGraphics().drawImage(frame, -part.x, -part.y, null);
        writer.writeToSequence(new IIOImage(cut, null, metadata(writer, cut, part, i == 0)), null);
      }
      writer.endWriteSequence();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  private static IIOMetadata metadata(
      ImageWriter writer, BufferedImage cut, Rectangle part, boolean first) throws IOException {
    IIOMetadataNode root = new IIOMetadataNode(FORMAT);
    root.appendChild(
        node(
            "ImageDescriptor",
            Map.of(
                "imageLeftPosition",
                part.x,
                "imageTopPosition",
                part.y,
                "imageWidth",
                part.width,
                "imageHeight",
                part.height,
                "interlaceFlag",
                "FALSE")));
    root.appendChild(
        node(
            "GraphicControlExtension",
            Map.of(
                "disposalMethod",
                "doNotDispose",
                "userInputFlag",
                "FALSE",
                "transparentColorFlag",
                "FALSE",
                "delayTime",
                HUNDREDTHS,
                "transparentColorIndex",
                0)));
    if (first) {
      IIOMetadataNode loop =
          node(
              "ApplicationExtension",
              Map.of("applicationID", "NETSCAPE", "authenticationCode", "2.0"));
      loop.setUserObject(new byte[] {1, 0, 0});
      root.appendChild(new IIOMetadataNode("ApplicationExtensions")).appendChild(loop);
    }
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(cut), null);
    // In place of the default's, whose palette has none of the page's colours.
    metadata.setFromTree(FORMAT, root);
    return metadata;
  }

  private static IIOMetadataNode node(String name, Map<String, Object> attributes) {
    IIOMetadataNode node = new IIOMetadataNode(name);
    attributes.forEach((attribute, value) -> node.setAttribute(attribute, value.toString()));
    return node;
  }
}
