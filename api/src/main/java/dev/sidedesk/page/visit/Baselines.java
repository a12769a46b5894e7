package dev.sidedesk.page.visit;

import dev.sidedesk.base.ErrorCode;
import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Records;
import dev.sidedesk.base.image.Pictures;
import dev.sidedesk.base.store.PrivateFiles;
import dev.sidedesk.base.store.StateFile;
import dev.sidedesk.base.store.StoredFormat;
import dev.sidedesk.tab.TabOwner;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import javax.imageio.ImageIO;

/** How each known page was, and the pictures of those that have changed since. */
public record Baselines(TabOwner owner) {
  private Path fileOf(String key, String ending) {
    return owner.folder().resolve("verify/pages").resolve(key + ending);
  }

  private StateFile stateOf(KnownPages.Page page) {
    return new StateFile(fileOf(page.key(), ".json"), StoredFormat.BASELINE, owner::notice);
  }

  public Optional<PageLook.State> read(KnownPages.Page page) {
    return Optional.of(stateOf(page).read())
        .filter(json -> json.has("views"))
        .map(json -> Records.read(json, PageLook.State.class, "a baseline"));
  }

  /** Keeps a look. {@code trusted} says that its errors are older than the work. */
  public void write(KnownPages.Page page, PageLook look, boolean trusted) {
    for (int i = 0; i < look.pictures().size(); i++)
      save(before(page.key(), look.state().views().get(i).size()), look.pictures().get(i));
    stateOf(page).save(Records.write(look.state()).put("trusted", trusted));
  }

  /** The file of a page's picture at a size, as it was. */
  public Path before(String key, String size) {
    return fileOf(key, "-" + size + ".png");
  }

  /** The same as the last verify found it, if it had changed. */
  public Path after(String key, String size) {
    return fileOf(key, "-" + size + "-after.png");
  }

  public static Optional<BufferedImage> load(Path file) {
    try {
      return Optional.ofNullable(ImageIO.read(file.toFile()));
    } catch (IOException missing) {
      return Optional.empty();
    }
  }

  public static void save(Path file, BufferedImage picture) {
    try {
      PrivateFiles.write(file, Pictures.png(picture), false);
    } catch (IOException e) {
      throw new Failure(ErrorCode.NOT_SAVED, "A page's picture could not be kept: " + e + ".");
    }
  }
}
