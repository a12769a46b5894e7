package dev.sidedesk.tab;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Size;
import dev.sidedesk.base.Text;
import dev.sidedesk.base.image.JpegEncoder;
import dev.sidedesk.base.image.PictureDifference;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.base.store.OutputFiles;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.call.Reply;
import dev.sidedesk.call.ScreenshotRequest;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javax.imageio.ImageIO;

/**
 * What a screenshot does beside returning its picture: compares it, keeps it by name, and writes it
 * out.
 */
public record KeptPictures(ScreenshotRequest options, TabOwner owner) {
  private static final int MOST_REGIONS = 6;

  public boolean isAsked() {
    return options.name() != null || options.compare() != null || options.out() != null;
  }

  private Path fileOf(String name) {
    return owner.folder().resolve("pictures").resolve(name + ".png");
  }

  /** {@code namer} says what lies in a region of the picture, or nothing. */
  public void apply(BufferedImage image, Function<Rectangle, String> namer, Call call) {
    try {
      if (options.compare() instanceof String name) compare(name, image, namer, call.reply());
      if (options.name() instanceof String name) {
        PrivateFiles.write(fileOf(name), Pictures.png(image), false);
        call.reply().say("Kept as " + name + ".");
      }
      if (options.out() instanceof String out) {
        Path file = call.caller().resolve(out);
        new OutputFiles(options.force())
            .writePicture(
                file,
                out.toLowerCase(Locale.ROOT).endsWith("png")
                    ? Pictures.png(image)
                    : JpegEncoder.encode(image));
        call.reply().say("Wrote " + file + ".").fields().put("out", file.toString());
      }
    } catch (IOException e) {
      throw new Failure(ErrorCode.NOT_SAVED, "The picture's file could not be used: " + e + ".");
    }
  }

  private void compare(
      String name, BufferedImage image, Function<Rectangle, String> namer, Reply reply)
      throws IOException {
    if (!Files.exists(fileOf(name))
        || !(ImageIO.read(fileOf(name).toFile()) instanceof BufferedImage before))
      throw new Failure(
          ErrorCode.NOT_FOUND, "No picture is kept as " + name + ". Take one with \"name\" first.");
    PictureDifference difference = PictureDifference.of(before, image);
    reply.fields().put("changed", difference.share());
    if (before.getWidth() != image.getWidth() || before.getHeight() != image.getHeight())
      reply.say(
          name
              + " was "
              + new Size(before.getWidth(), before.getHeight())
              + ", and this is "
              + new Size(image.getWidth(), image.getHeight())
              + ".");
    List<Rectangle> regions = difference.regions();
    reply.say(
        regions.isEmpty()
            ? "Nothing differs from " + name + "."
            : String.format(
                Locale.ROOT,
                "%.2f%% differs from %s:",
                Math.max(0.01, 100 * difference.share()),
                name));
    for (Rectangle region : regions.subList(0, Math.min(MOST_REGIONS, regions.size()))) {
      String place = new Size(region.width, region.height) + " at " + region.x + "," + region.y;
      reply.say(("- " + place + " " + namer.apply(region)).strip());
    }
    if (regions.size() > MOST_REGIONS)
      reply.say("- and " + Text.count(regions.size() - MOST_REGIONS, "smaller region"));
  }
}
