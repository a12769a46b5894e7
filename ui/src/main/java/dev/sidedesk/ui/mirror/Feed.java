package dev.sidedesk.ui.mirror;

import dev.sidedesk.client.Spawn;
import dev.sidedesk.desktop.DesktopTab;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.page.chromium.RemotePage;
import dev.sidedesk.tab.Mirror;
import dev.sidedesk.tab.Tab;
import dev.sidedesk.ui.fx.Fx;
import dev.sidedesk.ui.fx.Pixels;
import java.io.ByteArrayInputStream;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/**
 * Brings a mirror's newest picture to the FX thread. Pictures are decoded elsewhere, one at a time,
 * and those in between are skipped.
 */
public final class Feed {
  /** A view that pauses this long between pictures is a thumbnail. */
  private static final long GLANCE_MILLIS = 100;

  private final Mirror mirror;
  private final Consumer<Image> show;
  private final long pauseMillis;
  private final AtomicInteger changes = new AtomicInteger();
  private final Runnable unwatch;
  private volatile boolean stopped;

  public Feed(Mirror mirror, long pauseMillis, Consumer<Image> show) {
    this.mirror = mirror;
    this.pauseMillis = pauseMillis;
    this.show = show;
    Runnable changed =
        () -> {
          if (changes.getAndIncrement() == 0) Thread.startVirtualThread(this::catchUp);
        };
    unwatch = pauseMillis >= GLANCE_MILLIS ? mirror.glance(changed) : mirror.watch(changed);
  }

  /** The screen of a tab that has one of this kind now. */
  public static Optional<Mirror> mirrorOf(@Nullable Tab tab) {
    if (tab instanceof DesktopTab desktop) return desktop.mirror();
    return tab instanceof PageTab page
        ? page.engine()
            .flatMap(engine -> engine.capability(RemotePage.class))
            .map(RemotePage::mirror)
        : Optional.empty();
  }

  public Mirror mirror() {
    return mirror;
  }

  private void catchUp() {
    for (int seen = changes.get(); seen > 0 && !stopped; seen = changes.addAndGet(-seen)) {
      Image image =
          switch (mirror.shot()) {
            case null -> null;
            case Mirror.Jpeg jpeg -> new Image(new ByteArrayInputStream(jpeg.bytes()));
            case Mirror.Raster raster -> Pixels.image(raster.image());
          };
      Fx.later(() -> {
        if (image != null && !stopped) show.accept(image);
      });
      if (pauseMillis > 0) Spawn.pause(pauseMillis);
    }
  }

  public void stop() {
    stopped = true;
    unwatch.run();
  }
}
